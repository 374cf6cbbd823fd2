import type { Check, Checks } from '../check.js';
import { tool } from './tool.js';

/** Terraform's long options have one dash. */
const terraform: Check = ({ args }) => {
  const has = (name: string): boolean => args.some((arg) => arg.replace(/^--?|=true$/g, '') === name && arg[0] === '-');
  const [verb] = args.filter((arg) => arg[0] !== '-' && arg !== 'run-all' && arg !== 'run');
  return !has('help') && !has('h') && (verb === 'destroy' || (verb === 'apply' && has('destroy'))) && 'infra';
};

const kubectl = tool(
  'infra',
  '-n -l -f -k -o -s -v --namespace --context --kubeconfig --cluster --user --as --server --token --selector ' +
    '--field-selector --filename --output --timeout --grace-period --request-timeout',
  (line) => {
    const [verb, first = '', ...names] = line.toLowerCase().split(' ');
    const kinds = [...first.split(','), ...names.filter((name) => name.includes('/'))];
    return (
      verb === 'delete' &&
      kinds.some((kind) => /^(ns|pvc?|(namespace|persistentvolume(claim)?|project)s?)(\/|$)/.test(kind))
    );
  },
);

const awsDeletions =
  /(^| )(s3 rb|s3api delete-(bucket|objects)|(rds|docdb|neptune) delete-db-(instance|cluster)|(dynamodb|glue|keyspaces|timestream-write) delete-(table|database|keyspace)|cloudformation delete-stack(-set)?|(redshift|eks) delete-cluster|elasticache delete-(cache-cluster|replication-group)|(ecr|codecommit) delete-repository|efs delete-file-system|ec2 delete-volume) /;

const aws = tool('infra', '--profile --region --endpoint-url --output', (line, { has }) => {
  if (line.endsWith(' help ')) return false;
  if (/(^| )s3 rm /.test(line)) return has('--recursive');
  return /(^| )s3 sync /.test(line) ? has('--delete') : awsDeletions.test(line);
});

const gcloud = tool('infra', '--project --account --configuration', (line, { has }) => {
  if (line.startsWith('help ')) return false;
  if (/(^| )storage rm /.test(line)) return has('-r', '-R', '--recursive') || line.includes('*');
  if (/(^| )storage rsync /.test(line)) return has('--delete-unmatched-destination-objects');
  return /(^| )(projects|(sql|spanner|bigtable|redis|filestore|alloydb) instances|databases|tables|datasets|buckets|clusters|repos|repositories|deployments|disks) delete /.test(
    line,
  );
});

const gsutil = tool('infra', '-o -u -h -x', (line, { has }) => {
  if (line.startsWith('rm ')) return has('-r', '-R') || line.includes('*');
  return line.startsWith('rsync ') ? has('-d') && !has('-n') : line.startsWith('rb ');
});

const az = tool('infra', '--subscription -o --output', (line) =>
  /^(group|aks|acr( repository)?|repos|devops project|redis|sql (db|server|mi|midb)|(postgres|mysql|mariadb)( flexible-server)?( server| db)?|cosmosdb( \w+ (database|container|collection|keyspace|table))?|storage (account|container|share|table)) delete |^storage (blob|file) delete-batch /.test(
    line,
  ),
);

const gh = tool('infra', '-X --method -H -R --repo', (line, { values }) => {
  const deletes = values('-X', '--method').some(({ value }) => value.toUpperCase() === 'DELETE');
  return /^(repo|project) delete /.test(line) || (deletes && /^api \/?repos\/[^/ ]+\/[^/ ]+ /.test(line));
});

const subcommand = (pattern: RegExp, valued = ''): Check => tool('infra', valued, (line) => pattern.test(line));
const serverless = subcommand(/^remove /, '-s --stage');

export const infraChecks: Checks = {
  __proto__: null,
  terraform,
  tofu: terraform,
  terragrunt: terraform,
  pulumi: tool('infra', '-C -s --cwd --stack', (line, { has }) =>
    line.startsWith('stack rm ') ? has('-f', '--force') : /^(destroy|down) /.test(line),
  ),
  cdk: subcommand(/^destroy /, '-a -c --app --context --profile'),
  cdktf: subcommand(/^destroy /),
  sam: subcommand(/^delete /),
  sst: serverless,
  serverless,
  sls: serverless,
  kubectl,
  oc: kubectl,
  eksctl: subcommand(/^delete cluster /),
  aws,
  gcloud,
  gsutil,
  az,
  gh,
  glab: subcommand(/^repo delete /),
  fly: subcommand(/^((apps|volumes?) )?destroy /),
  flyctl: subcommand(/^((apps|volumes?) )?destroy /),
};
