import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { workspace } from '@octopus/build/targets';
import { afterAll, beforeAll, expect, inject, test, vi } from 'vitest';
import { consumer, copyOfWorkspace, hookIds, inFolder } from '../test/consumer.js';

const scratch = mkdtempSync(join(tmpdir(), 'octopus-registry-'));
const checkout = join(scratch, 'checkout');
let registry;
let server;
let npmrc;
let maintainer;

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

async function publishedVersions() {
  const packages = await (await fetch(`${registry}-/verdaccio/data/packages`)).json();
  return Object.fromEntries(packages.map(({ name, version }) => [name, version]));
}

async function release() {
  await maintainer`npm run build:packages`;
  await maintainer`npm run changeset -- publish`;
}

beforeAll(async () => {
  const address = `127.0.0.1:${await freePort()}`;
  registry = `http://${address}/`;
  const config = {
    storage: './storage',
    uplinks: {},
    packages: { '**': { access: '$all', publish: '$all' } },
    log: { type: 'stdout', level: 'error' },
  };
  writeFileSync(join(scratch, 'config.yaml'), JSON.stringify(config));
  server = inFolder(scratch)({
    reject: false,
  })`${join(inject('bin'), 'verdaccio')} --config config.yaml --listen ${address}`;
  await vi.waitFor(() => fetch(`${registry}-/ping`), { timeout: 60_000, interval: 250 });

  npmrc = `@octopus:registry=${registry}\n//${address}/:_authToken=unused\n`;
  await copyOfWorkspace(checkout);
  // Only the scope is pointed at the registry, so libraries still come from the usual one.
  writeFileSync(join(checkout, '.npmrc'), npmrc);
  maintainer = inFolder(checkout, {
    'npm_config_@octopus:registry': registry,
    TURBO_CACHE_DIR: join(workspace, '.turbo/cache'),
  });
  // Pending changesets go out with the first release, so that the next one holds a single change.
  await maintainer`npm run changeset -- version`;
  await release();
});

afterAll(async () => {
  server?.kill();
  await server;
  rmSync(scratch, { recursive: true, force: true });
});

const managers = {
  npm: { add: ['install', '-D', '--prefer-online'], settings: '' },
  pnpm: { add: ['add', '-D'], settings: 'hoist=false\nstrict-peer-dependencies=true\n' },
};

async function projectWith(manager, ...names) {
  const { add, settings } = managers[manager];
  const project = await consumer({ '.npmrc': npmrc + settings });
  const install = (...more) => project.shell(manager, [...add, ...more.map((name) => `@octopus/${name}`)]);
  await install('cli', ...names);
  await project.setUp();
  return { ...project, install };
}

test.for(Object.keys(managers))('%s installs one hook, and then a bundle', async (manager) => {
  const project = await projectWith(manager, 'hook-block-no-verify');
  expect(await project.enabledHooks()).toEqual(['block-no-verify']);
  expect((await project.send({ shell: 'git push --no-verify' })).denial).toContain('block-no-verify');
  expect((await project.send({ shell: 'rm -rf src' })).denial).toBeUndefined();

  await project.install('bundle-quality');
  expect((await project.send({ shell: 'rm -rf src' })).denial).toContain('destructive-guard');
  expect(await project.enabledHooks()).toEqual(hookIds);
});

test('a change to one hook moves that package alone, and takes effect on the next call', async () => {
  const projects = [await projectWith('npm', 'bundle-starter'), await projectWith('pnpm', 'hook-block-no-verify')];
  const before = await publishedVersions();
  expect(Object.keys(before)).toHaveLength(hookIds.length + 7);
  for (const project of projects) expect((await project.send({ shell: 'skip-checks' })).denial).toBeUndefined();

  const source = join(checkout, 'packages/hooks/block-no-verify/src');
  writeFileSync(join(source, 'first.ts'), readFileSync(join(source, 'index.ts')));
  writeFileSync(
    join(source, 'index.ts'),
    `import { deny, type Hook } from '@octopus/core';\nimport first from './first.js';\n
    const hook: Hook<Record<string, never>> = { ...first, on: { 'pre-tool-use': () => deny('changed', 'The new release.') } };
    export default hook;\n`,
  );
  writeFileSync(
    join(checkout, '.changeset/change.md'),
    '---\n"@octopus/hook-block-no-verify": minor\n---\n\nA change.\n',
  );
  await maintainer`npm run changeset -- version`;
  await release();

  const after = await publishedVersions();
  expect(Object.keys(after).filter((name) => after[name] !== before[name])).toEqual(['@octopus/hook-block-no-verify']);
  await projects[0].shell`npm update --prefer-online @octopus/hook-block-no-verify`;
  await projects[1].install(`hook-block-no-verify@${after['@octopus/hook-block-no-verify']}`);
  for (const project of projects)
    expect((await project.send({ shell: 'skip-checks' })).denial).toContain('The new release.');
});
