import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { beside, destructive, filesUnder, harmless, installInto, plugin, setUp, withPlugin } from '../test/project.js';

const newHome = (sandbox) => {
  mkdirSync(beside(sandbox, 'other-home'));
  return { HOME: beside(sandbox, 'other-home') };
};

describe('the guards keep running', () => {
  test('from a subfolder of a path with spaces and accents', async () => {
    const sandbox = await setUp({ name: 'meu projeto é', files: { 'src/a.txt': '' } });
    expect((await sandbox.send(destructive, { cwd: 'src' })).denial).toContain(
      '[destructive-guard/git-discard] `git reset --hard`',
    );
    expect(await sandbox.send(harmless, { cwd: 'src' })).toMatchObject({ stdout: '', stderr: '', exitCode: 0 });
  });

  test('after node_modules is deleted, also through a change of manifest', async () => {
    const sandbox = await setUp({ installed: true });
    sandbox.write({ node_modules: null });
    expect(await sandbox.send(destructive)).toMatchObject({ denial: expect.any(String), notice: undefined });
    sandbox.write({ '.octopus.yml': 'hooks: true\ndestructiveGuard: false\n' });
    expect((await sandbox.send(destructive, { conversation: 'next' })).denial).toBeUndefined();
    expect((await sandbox.send({ shell: 'git commit -n' }, { conversation: 'next' })).denial).toBeDefined();
  });

  test('in a fresh worktree, with its plugins', async () => {
    const sandbox = await withPlugin(plugin(`({ script }) => script === 'ship' && deny('ship', 'No.')`));
    sandbox.git('add', '-A');
    sandbox.git('commit', '-qm', 'Set up');
    sandbox.git('worktree', 'add', '-q', '../tree');
    expect((await sandbox.send(destructive, { cwd: '../tree' })).denial).toContain('destructive-guard');
    expect((await sandbox.send({ shell: 'ship' }, { cwd: '../tree' })).denial).toBe('[custom/ship] No.');
  });

  test('for a teammate who only installed, on twenty first calls at once', async () => {
    const sandbox = await setUp({ installed: true });
    const env = newHome(sandbox);
    const replies = await Promise.all(Array.from({ length: 20 }, () => sandbox.send(destructive, { env })));
    for (const { denial, stderr } of replies) {
      expect(denial).toContain('destructive-guard/');
      expect(stderr).toBe('');
    }
    const log = await sandbox.octopus(['log', '--json'], { env });
    expect(JSON.parse(log.stdout)).toHaveLength(20);
  });

  test('with a home folder that cannot be written', async () => {
    const sandbox = await setUp({ installed: true });
    writeFileSync(beside(sandbox, 'a-file'), '');
    const env = { HOME: join(beside(sandbox, 'a-file'), 'home') };
    expect((await sandbox.send(destructive, { env })).denial).toContain('destructive-guard/');
    expect(await sandbox.send(harmless, { env })).toMatchObject({ stdout: '', stderr: '' });
  });

  test.skipIf(process.platform === 'win32')('when no file can grow, as on a full disk', async () => {
    const sandbox = await setUp({ installed: true });
    const payload = { session_id: 'a', cwd: sandbox.root, hook_event_name: 'PreToolUse', tool_name: 'Bash' };
    const input = JSON.stringify({ ...payload, tool_input: { command: destructive.shell } });
    const command = `trap '' XFSZ; ulimit -f 0; ${sandbox.commandFor('claude', 'PreToolUse')}`;
    for (const env of [{}, newHome(sandbox)]) {
      expect((await sandbox.run('/bin/sh', ['-c', command], { input, env })).stdout).toContain('destructive-guard/');
      expect((await sandbox.send(destructive, { env })).denial).toContain('destructive-guard/');
    }
  });

  test.for([
    ['every file', () => true],
    ['the plan', (file) => file.endsWith('plan.json')],
    ['the code caches', (file) => file.endsWith('.v8')],
    ['the hooks', (file) => file.endsWith('index.cjs')],
    ['code that loads on demand', (file) => /-\w{4}\.cjs$/.test(file)],
    ['the engine', (file) => /main-\w+\.cjs$/.test(file)],
    ['the pinned settings', (file) => file.endsWith('guards.json')],
  ])('after damage to %s', async ([, isHit]) => {
    const sandbox = await setUp({ installed: true });
    await sandbox.send(destructive);
    for (const damage of [(size) => Buffer.alloc(size, 'garbage {'), () => '']) {
      const files = filesUnder(join(sandbox.home, '.octopus')).filter(isHit);
      expect(files.length).toBeGreaterThan(0);
      for (const file of files) writeFileSync(file, damage(statSync(file).size));
      expect(await sandbox.send(destructive)).toMatchObject({
        denial: expect.stringContaining('destructive-guard/'),
        stderr: '',
      });
      expect((await sandbox.send(harmless)).stdout).toBe('');
    }
  });

  test('without git on PATH', async () => {
    const sandbox = await setUp();
    const bin = beside(sandbox, 'bin');
    sandbox.write({ [join(bin, 'keep')]: '' });
    await sandbox.run('ln', ['-s', process.execPath, join(bin, 'node')]);
    expect((await sandbox.send(destructive, { env: { PATH: bin } })).denial).toContain('destructive-guard/');
    expect(await sandbox.send({ phase: 'stop' }, { env: { PATH: bin } })).toMatchObject({ stdout: '', stderr: '' });
  });
});

describe('the linked runtime', () => {
  test('follows a change to a plugin, and keeps a hook that the install has lost', async () => {
    const sandbox = await withPlugin(plugin(`() => advise('say', 'one')`, { stage: 'check' }));
    expect((await sandbox.send(harmless)).advice).toBe('[custom] one');
    sandbox.write({ 'hook.mjs': plugin(`() => advise('say', 'two')`, { stage: 'check' }) });
    expect((await sandbox.send(harmless)).advice).toBe('[custom] two');

    sandbox.write({ '.octopus.yml': 'hooks: true\n' });
    rmSync(join(installInto(sandbox), 'hooks', 'destructive-guard'), { recursive: true });
    expect(await sandbox.send(destructive, { conversation: 'next' })).toMatchObject({
      denial: expect.stringContaining('destructive-guard/'),
      notice: expect.stringContaining('last good copy'),
    });
  });

  test('is private, and keeps few old copies', async () => {
    const sandbox = await setUp({ manifest: 'hooks: [destructive-guard]\n' });
    const code = join(sandbox.home, '.octopus/runtime/code');
    const used = readdirSync(code).length;
    for (let old = 0; old < 60; old++) mkdirSync(join(code, `old-${old}`), { mode: 0o700 });
    sandbox.write({ '.octopus.yml': 'hooks: destructive-guard\n' });
    await sandbox.send(destructive);
    expect(readdirSync(code)).toHaveLength(used + 24);
    for (const path of [join(sandbox.home, '.octopus'), ...filesUnder(join(sandbox.home, '.octopus'))]) {
      expect(statSync(path).mode & 0o077, path).toBe(0);
    }
  });

  test('warns visibly, and lets the call go on, when none can be found', async () => {
    const sandbox = await setUp();
    const reply = await sandbox.send(destructive, { env: newHome(sandbox) });
    expect(reply).toMatchObject({ exitCode: 0, denial: undefined, notice: expect.stringContaining('NOT running') });
  });

  test('asks for set-up when a newly enabled hook has no entry yet', async () => {
    const sandbox = await setUp({ manifest: 'hooks: [destructive-guard]\n' });
    expect(sandbox.commandFor('claude', 'Stop')).toBeUndefined();
    sandbox.write({ '.octopus.yml': 'hooks: true\n' });
    expect((await sandbox.send(harmless)).notice).toContain('octopus setup');
  });
});

describe('guard settings are pinned', () => {
  const disposable = 'hooks: true\noptions:\n  destructive-guard: { disposable: [dist] }\n';

  test.for(['hooks: false\n', 'hooks: true\ndestructiveGuard: false\n', disposable])(
    'loosening waits: %j',
    async (looser) => {
      const sandbox = await setUp();
      const action = { shell: 'rm -rf dist' };
      await sandbox.send(harmless);
      sandbox.write({ '.octopus.yml': looser });
      expect(await sandbox.send(action)).toMatchObject({
        denial: expect.stringContaining('destructive-guard'),
        notice: expect.stringContaining('next conversation'),
      });
      expect(await sandbox.send(action)).toMatchObject({ denial: expect.any(String), notice: undefined });
      expect((await sandbox.send(action, { conversation: 'next' })).stdout).toBe('');
    },
  );

  test('tightening applies at once, and cannot be taken back', async () => {
    const sandbox = await setUp({ manifest: disposable });
    expect((await sandbox.send({ shell: 'rm -rf dist' })).denial).toBeUndefined();
    for (const manifest of ['hooks: true\n', disposable]) {
      sandbox.write({ '.octopus.yml': manifest });
      expect((await sandbox.send({ shell: 'rm -rf dist' })).denial).toBeDefined();
    }
  });
});
