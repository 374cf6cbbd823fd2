import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineHook, replaceOutput } from '@octopus/core';
import { createRandom, generateSecret, privateKey } from '@octopus/secrets/test';
import { createProject, testHook } from '@octopus/testing';
import { expect, test } from 'vitest';
import hook from './index.js';

const [token, fixture, foreign] = [1, 2, 3].map((seed) => generateSecret('github', seed));
const key = privateKey(createRandom());
const keyLines = key.trim().split('\n').slice(1, -1);
const dotenv = `PORT=5432\nDB_HOST=db.internal\nDB_PASSWORD=quiet-otter\nGITHUB_TOKEN=${token}\nCACHE_PASSWORD=shared-default\n`;
const mask = '[masked secret: the value is set, use $DB_PASSWORD]';

function setUp(hooks = [hook]) {
  const files = {
    '.gitignore': '.env\n*.pem\nlocal.json\n',
    'a.test.js': `use('${fixture}', 'shared-default');\n`,
    'notes.md': '',
  };
  const project = createProject({ hooks, files, env: { MAIL_PASSWORD: 'loud-heron' } });
  project.write({ '.env': dotenv, 'certs/app.pem': key, 'local.json': JSON.stringify({ deploy: foreign }) });
  return project;
}

/** Really runs the command, and gives what the model would read. */
async function run(project, shell, phase = 'post-tool-use') {
  const env = { PATH: process.env.PATH, HOME: project.home, MAIL_PASSWORD: 'loud-heron' };
  const { stdout: output } = spawnSync('bash', ['-c', shell], { cwd: project.root, env, encoding: 'utf8' });
  const { stdout } = await project.send({ shell, phase, output });
  return { output, read: JSON.parse(stdout || '{}').hookSpecificOutput?.updatedToolOutput?.stdout ?? output };
}

test('masks the values and keeps the rest', async () => {
  expect((await run(setUp(), 'cat .env')).read).toBe(
    dotenv.replace('quiet-otter', () => mask).replace(token, () => mask.replace('DB_PASSWORD', 'GITHUB_TOKEN')),
  );
});

test('no value gets through, whatever prints it, and none is stored', async () => {
  const project = setUp();
  const values = ['quiet-otter', 'loud-heron', token.slice(8), foreign.slice(8), ...keyLines];
  const shown = (text) => values.filter((value) => text.includes(value));
  for (const shell of [
    '. ./.env && echo "connecting with $DB_PASSWORD"',
    'cut -d= -f2 .env',
    'grep -rn --color=always -e quiet -e ghp_ .env local.json',
    'env',
    'cat -n certs/app.pem',
    'sed -n 3p certs/app.pem',
    'grep -v -e ----- certs/app.pem | tail -2',
    'cat .env >> notes.md; git add notes.md; git diff --cached',
  ]) {
    const { output, read } = await run(project, shell);
    expect(shown(output.replace(/\p{Cc}\[[\d;]*[mK]/gu, '')), shell).not.toEqual([]);
    expect(shown(read.replace(/\p{Cc}\[[\d;]*[mK]/gu, '')), shell).toEqual([]);
  }
  const stored = readdirSync(project.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(
    shown(stored.map((entry) => readFileSync(join(entry.parentPath ?? entry.path, entry.name), 'utf8')).join()),
  ).toEqual([]);
});

test.for(['claude', 'codex', 'gemini', 'copilot', 'opencode'])(
  'masks MCP results in %s, and explains once',
  async (agent) => {
    const project = setUp();
    const action = {
      mcp: { server: 'db', tool: 'query' },
      phase: 'post-tool-use',
      output: 'login quiet-otter ok',
    } as const;
    const [first, second] = [await project.send(action, { agent }), await project.send(action, { agent })];
    expect(first.stdout).toContain(`login ${mask} ok`);
    expect(first.verdicts.map(({ kind }) => kind).sort()).toEqual(['advise', 'replace-output']);
    expect(second.verdicts.map(({ kind }) => kind)).toEqual(['replace-output']);
  },
);

test('leaves what a committed file holds, and says nothing', async () => {
  const project = setUp();
  for (const action of [{ read: 'a.test.js' }, { shell: 'npm test' }]) {
    const output = project.read('a.test.js');
    expect((await project.send({ ...action, phase: 'post-tool-use', output })).verdicts).toEqual([]);
  }
});

test("joins another hook's replacement", async () => {
  const on = { 'post-tool-use': () => replaceOutput('short', (text) => text.replace('PORT', 'P')) };
  const other = defineHook({ api: 2, id: 'a-first', description: 'Shortens.', stage: 'guard', on });
  for (const hooks of [
    [other, hook],
    [hook, other],
  ]) {
    expect((await run(setUp(hooks), 'cat .env')).read).toContain(`P=5432\nDB_HOST=db.internal\nDB_PASSWORD=${mask}`);
  }
});

test('keeps the output of a failure replaceable, only where a secret is read', async () => {
  const project = setUp();
  const isAdapted = async (shell) => (await project.send({ shell })).stdout.includes('updatedInput');
  const reading = [
    'cat .env missing.txt',
    'cat .e* missing.txt',
    'cat local.json missing.txt',
    'grep -r PASS . missing',
    'node --env-file=.env check.js',
    'echo $MAIL_PASSWORD; false',
    'printenv MAIL_PASSWORD MISSING',
  ];
  const others = [
    'cat a.test.js missing.txt',
    'npm test',
    'ls .env missing',
    'grep -rn secret notes.md',
    'echo A=1 >> .env',
    'echo $HOME',
  ];
  for (const shell of [...reading, ...others]) expect(await isAdapted(shell), shell).toBe(reading.includes(shell));
});

test('asks for a process after a call only if it can show a secret', async () => {
  const isAwaited = async (shell) => {
    const project = createProject({ hooks: [hook], git: false });
    await project.send({ shell });
    return readdirSync(join(project.home, '.octopus', 'awaited')).length > 0;
  };
  const showing = [
    'cat f',
    'grep -r a .',
    'env',
    'echo $X',
    'git diff',
    'git show',
    'git log -p',
    'git remote -v',
    'git status -bv',
    'ls | grep a f',
    'ps e',
  ];
  const quiet = [
    'ls -la',
    'git status --short && ls src',
    'git log --oneline | head -3',
    'git diff --stat',
    'echo "a b"',
    'wc -l .env',
  ];
  for (const shell of [...showing, ...quiet]) expect(await isAwaited(shell), shell).toBe(showing.includes(shell));
});

test('knows what PowerShell can show', async () => {
  const project = setUp();
  for (const shell of [
    'Get-Content .env',
    'Get-ChildItem env:',
    '$env:MAIL_PASSWORD',
    'Write-Output "a $env:MAIL_PASSWORD"',
  ]) {
    const action = { shell, language: 'powershell' } as const;
    expect.soft((await project.send(action)).stdout, shell).toContain('updatedInput');
    const { stdout } = await project.send({ ...action, phase: 'post-tool-use', output: 'loud-heron' });
    expect.soft(stdout, shell).toContain('use $MAIL_PASSWORD');
  }
});

test('tells the person when a secret got through', async () => {
  const project = setUp();
  const failure = { shell: 'npm test', phase: 'post-tool-use-failure', error: 'bad login quiet-otter' } as const;
  expect((await project.send(failure)).verdicts.map(({ kind }) => kind)).toEqual(['notify']);

  const secrets = () => Promise.reject(new Error('out of memory'));
  const on = { 'post-tool-use': (event, context) => hook.on['post-tool-use'](event, { ...context, secrets }) };
  const { verdicts } = await setUp([{ ...hook, on }]).send({
    shell: 'cat .env',
    phase: 'post-tool-use',
    output: dotenv,
  });
  expect(verdicts).toMatchObject([{ kind: 'notify', rule: 'masking-failed' }]);
});

const rule = 'mask-written';
testHook(hook, {
  files: { '.env': 'PORT=1\nDB_PASSWORD=quiet-otter\n', 'guide.md': `You will see ${mask}.\n` },
  passes: [
    { name: 'an edit beside a secret', edit: { path: '.env', old: 'PORT=1', new: 'PORT=2' } },
    {
      name: 'a file that speaks of masks',
      edit: { path: 'guide.md', old: `You will see ${mask}.`, new: `You may see ${mask}.` },
    },
    { name: 'a search for a mask', shell: `grep -rF '${mask}' guide.md` },
  ],
  denies: [
    { name: 'a write', write: { path: '.env', content: `PORT=2\nDB_PASSWORD=${mask}\n` }, rule },
    {
      name: 'an edit that quotes the mask',
      edit: { path: '.env', old: `1\nDB_PASSWORD=${mask}`, new: `2\nDB_PASSWORD=${mask}` },
      rule,
    },
    { name: 'a heredoc', shell: `cat > .env <<EOF\nDB_PASSWORD=${mask}\nEOF`, rule },
    { name: 'sed', shell: `sed -i 's/^DB_PASSWORD=.*/DB_PASSWORD=${mask}/' .env`, rule },
    { name: 'a program', shell: `python3 -c 'open(".env", "w").write("${mask}")'`, rule },
    { name: 'MCP', mcp: { server: 'files', tool: 'write_file' }, input: { content: mask }, rule },
  ],
});
