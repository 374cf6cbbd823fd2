import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { samplers } from '@octopus/agents/samplers';
import { ask, defineHook, deny, notify, replaceOutput, sendBack } from '@octopus/core';
import { expect, test } from 'vitest';
import { createProject } from './index.js';

const hookOf = (id, on, more = {}) => defineHook({ api: 2, id, description: '', stage: 'check', on, ...more });
const replyTo = async (project, action, sender = {}) =>
  samplers[sender.agent ?? 'claude'].readReply((await project.send(action, sender)).stdout);
const asking = hookOf('asking', {
  'pre-tool-use': () => ask('sure', 'Really?'),
  'pre-commit': () => ask('sure', 'Really?'),
});

test.for([
  ['claude', true],
  ['copilot', true],
  ['codex', false],
  ['gemini', false],
  ['opencode', false],
])('%s can put a question: %s', async ([agent, can]) => {
  const { question, denial } = await replyTo(createProject({ hooks: [asking] }), { shell: 'make' }, { agent });
  expect(can ? question : denial).toContain('Really?');
  expect(denial).toEqual(can ? undefined : expect.stringContaining('have them do it'));
});

test('a denial wins over a question, and at a commit a question denies', async () => {
  const project = createProject({ hooks: [asking, hookOf('denying', { 'pre-tool-use': () => deny('no', 'No.') })] });
  expect(await replyTo(project, { shell: 'make' })).toMatchObject({ denial: '[denying/no] No.', question: undefined });
  expect((await project.preCommit()).verdicts).toMatchObject([{ kind: 'deny' }]);
});

test('a verdict that the runtime does not know is no pass', async () => {
  const project = createProject({
    hooks: [hookOf('newer', { 'pre-tool-use': () => ({ kind: 'hold', rule: 'r', message: '' }) })],
  });
  expect((await replyTo(project, { shell: 'make' })).denial).toContain('"hold"');
});

test('the agent is never sent back twice in a row, and one Stop gives one line', async () => {
  const stop = () => [sendBack('again', 'Run the tests.'), notify('a', 'One.\nTwo.'), notify('b', 'Three.')];
  const project = createProject({ hooks: [hookOf('nagging', { stop })] });
  const replies = [];
  for (let turn = 0; turn < 3; turn++) replies.push(await replyTo(project, { phase: 'stop' }));
  expect(replies.map((reply) => Boolean(reply.sendBack))).toEqual([true, false, true]);
  expect(replies[1].notice).toBe('[nagging] One. Two. [nagging] Three.');
});

test('replacements are joined, and an unchanged output gets no reply', async () => {
  const replacing = (word) =>
    hookOf(word, { 'post-tool-use': () => replaceOutput('r', (text) => text.replace(word, '*')) });
  const project = createProject({ hooks: [replacing('one'), replacing('two')] });
  const after = (output) => ({ shell: 'cat a', phase: 'post-tool-use', output });
  expect(String((await replyTo(project, after('one two three'))).output)).toContain('* * three');
  expect((await project.send(after('three'))).stdout).toBe('');
});

test('a replacement that fails is told', async () => {
  const project = createProject({
    hooks: [hookOf('broken', { 'post-tool-use': () => replaceOutput('r', () => null) })],
  });
  expect((await replyTo(project, { shell: 'cat a', phase: 'post-tool-use', output: 'a' })).notice).toContain(
    'unchanged',
  );
});

test('only a call that a hook follows is awaited', async () => {
  const project = createProject({ hooks: [hookOf('after', { 'post-tool-use': () => {} }, { onlyAfterWrites: true })] });
  const folder = join(project.home, '.octopus', 'awaited');
  await project.send({ shell: 'make' });
  await project.send({ shell: 'ls' });
  expect(readdirSync(folder)).toHaveLength(1);
  await project.send({ shell: 'make', phase: 'post-tool-use' });
  expect(existsSync(folder)).toBe(false);
  await project.send({ shell: 'ls' });
  expect(readdirSync(folder)).toEqual([]);
  project.write({ [join(folder, '.spent')]: '' });
  await project.send({ shell: 'ls' });
  expect(readdirSync(folder)).toEqual([]);
});

test('hooks see the worktree that a call is in, and no other repository', async () => {
  const project = createProject({
    hooks: [hookOf('where', { 'pre-tool-use': (_, { root }) => notify('root', root) })],
  });
  project.git('worktree', 'add', '-q', '.claude/worktrees/fix');
  project.git('init', '-q', 'vendor/other');
  const rootIn = async (cwd) => (await project.send({ shell: 'ls' }, { cwd })).verdicts[0].message;
  expect(await rootIn('.claude/worktrees/fix')).toBe(join(project.root, '.claude', 'worktrees', 'fix'));
  expect(await rootIn('vendor/other')).toBe(project.root);
});
