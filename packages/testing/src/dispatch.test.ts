import { randomBytes } from 'node:crypto';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { advise, defineHook, deny, notify } from '@octopus/core';
import { describe, expect, test } from 'vitest';
import { createProject, testHook } from './index.js';

const hook = (id, stage, on) => defineHook({ id, description: '', stage, on });
const before = (id, stage, handler) => hook(id, stage, { 'pre-tool-use': handler });

test('runs guards, then fixes one at a time, then checks together', async () => {
  const order = [];
  const step = (id, stage) =>
    before(id, stage, async () => {
      order.push(`+${id}`);
      await new Promise((resolve) => setImmediate(resolve));
      order.push(`-${id}`);
    });
  const hooks = [step('b', 'check'), step('a', 'check'), step('d', 'fix'), step('c', 'fix'), step('e', 'guard')];
  await createProject({ hooks }).send({ shell: 'ls' });
  expect(order.join(' ')).toBe('+e -e +c -c +d -d +a +b -a -b');
});

test('a denial skips the later stages, and after a tool counts as advice', async () => {
  const no = () => deny('no', 'No.');
  const project = createProject({
    hooks: [hook('a', 'guard', { 'pre-tool-use': no, stop: no }), before('b', 'check', () => advise('late', 'Late.'))],
  });
  expect((await project.send({ shell: 'ls' })).verdicts).toMatchObject([{ kind: 'deny' }]);
  const { verdicts, stdout } = await project.send({ phase: 'stop' });
  expect(verdicts).toMatchObject([{ kind: 'advise' }]);
  // At Stop, anything for the model would force another turn: it waits for the next call.
  expect(stdout).toBe('');
  expect((await project.send({ shell: 'ls' })).stdout).toContain('additionalContext');
});

describe('keywords', () => {
  const on = { 'pre-tool-use': () => advise('seen', 'Seen.') };
  const picky = defineHook({ id: 'picky', description: '', stage: 'check', keywords: ['deploy', '>'], on });
  const reaches = async (each, action) => (await createProject({ hooks: [each] }).send(action)).verdicts.length > 0;

  test.each([
    [{ shell: './bin/deploy --now' }, true],
    [{ shell: 'ls && sudo sh -c "npm run dep\'loy\'"' }, true],
    [{ shell: 'echo hi > notes.txt' }, true],
    [{ write: { path: 'notes.txt', content: '' } }, true],
    [{ shell: 'cat deploy.md >> notes.txt # deploy' }, false],
    [{ shell: 'git commit -m "deploy later"' }, false],
  ])('%j reaches the hook: %s', async (action, expected) => {
    expect(await reaches(picky, action)).toBe(expected);
  });

  test('are not handed on to a hook that is built from another', async () => {
    expect(await reaches({ ...picky, on }, { shell: 'ls' })).toBe(true);
    expect(await reaches(defineHook({ ...picky, on }), { shell: 'ls' })).toBe(true);
  });
});

test('masks secrets in what hooks say, and in the log', async () => {
  const token = `ghp_${randomBytes(60).toString('base64').replace(/\W/g, '').slice(0, 36)}`;
  const project = createProject({ hooks: [before('a', 'guard', ({ script }) => deny('no', script))] });
  expect((await project.send({ shell: `login ${token}` })).stdout).not.toContain(token);
  const log = project.read(join(project.home, '.octopus/logs/project/verdicts.jsonl'));
  expect(log).toContain('login');
  expect(log).not.toContain(token);
});

test("keeps a reply within the agents' cap, and short messages whole", async () => {
  const hooks = [
    before('a', 'check', () => advise('a', 'long '.repeat(9000))),
    before('b', 'check', () => advise('b', 'Short.')),
  ];
  const { stdout } = await createProject({ hooks }).send({ shell: 'ls' });
  const text = JSON.parse(stdout).hookSpecificOutput.additionalContext;
  expect(text.length).toBeLessThan(9900);
  expect(text).toMatch(/…\n\[b\] Short\.$/);
});

test('keeps state per conversation, and delivers background verdicts once', async () => {
  const counter = before('a', 'check', (_, { state, folders }) => {
    state.set('calls', (state.get('calls') ?? 0) + 1);
    if (!state.once('first')) return notify('count', `${state.get('calls')}`);
    mkdirSync(folders.outbox, { recursive: true });
    writeFileSync(join(folders.outbox, 'late.json'), JSON.stringify([advise('late', 'Late.')]));
  });
  const project = createProject({ hooks: [counter] });
  const said = async (conversation) =>
    (await project.send({ shell: 'ls' }, { conversation })).verdicts.map((v) => v.message);
  expect([await said('one'), await said('one'), await said('two')]).toEqual([['Late.'], ['2'], ['Late.']]);
});

test('names an edited file under the real root when the agent came through a link', async () => {
  const project = createProject({ hooks: [before('a', 'check', ({ files }) => advise('path', files[0].path))] });
  const cwd = join(project.home, 'link');
  symlinkSync(project.root, cwd);
  const { verdicts } = await project.send({ write: { path: 'new/a.ts', content: '' } }, { cwd });
  expect(verdicts[0].message).toBe(join(project.root, 'new/a.ts'));
});

test('testHook rejects a repeated case, and a denial that names no rule', () => {
  const subject = before('a', 'guard', () => {});
  expect(() => testHook(subject, { passes: [{ shell: 'ls' }, { shell: 'ls' }] })).toThrow('listed twice');
  expect(() => testHook(subject, { denies: [{ shell: 'ls' }] })).toThrow('names no rule');
});
