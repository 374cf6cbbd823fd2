import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { coverage, scratch } from '../../test/helpers.js';
import { commandOf, launcher, payload, runner, testCommands } from '../../test/launch.js';
import { wirings } from '../wirings.js';

const agents = ['claude', 'codex', 'gemini', 'copilot', 'cursor'];
const shells = ['/bin/sh', '/bin/bash'].filter(existsSync);

describe.each(shells)('in %s', (shell) => {
  const run = runner([shell, '-c']);
  testCommands([shell, '-c'], agents, agents);

  test.each(['cursor', 'claude'])("a heredoc that Cursor appends to %s's command reaches Node", (agent) => {
    const { command } = commandOf(agent, { shell: 'ls' });
    const stdout = run(`${command} <<'CURSOR_HOOK_EOF'\n${payload}\nCURSOR_HOOK_EOF`, scratch(launcher), {}, '');
    expect(JSON.parse(stdout).at(-1)).toBe(payload);
  });
});

describe.runIf(process.platform === 'win32')('in Windows PowerShell 5.1', () => {
  const program = `${process.env.SystemRoot}/System32/WindowsPowerShell/v1.0/powershell.exe`;
  testCommands([program, '-NoProfile', '-NonInteractive', '-Command'], agents, ['claude'], true);
});

describe.skipIf(shells.length === 0)('what starts no Node', () => {
  const run = runner(['/bin/sh', '-c']);

  test("Claude Code's command, for a Copilot that runs its own hooks", () => {
    const { command } = commandOf('claude', { shell: 'ls' });
    const [both, alone] = [scratch({ ...launcher, '.github/hooks/octopus.json': '' }), scratch(launcher)];
    expect(run(command, both, { COPILOT_PROJECT_DIR: both })).toBe('');
    expect(run(command, alone, { COPILOT_PROJECT_DIR: alone })).toContain('project');
    expect(run(command, scratch(), { CLAUDE_PROJECT_DIR: both, COPILOT_CLI: '1' })).toContain('project');
  });

  test.each([[['edit']], [['edit', 'shell']]])('Gemini CLI after a shell call, unless advice is held (%j)', (tools) => {
    const [file] = wirings.gemini.files;
    const text = file.apply(undefined, { ...coverage, 'post-tool-use': tools });
    const command = file.commands(text, { tool: 'run_shell_command' }).AfterTool;
    const starts = [{}, { '.octopus/conversations/one/outbox/1.json': '[]' }].map((files) => {
      const HOME = scratch(files);
      mkdirSync(join(HOME, '.octopus/awaited'), { recursive: true });
      return run(command, scratch(launcher), { HOME, GEMINI_SESSION_ID: 'one' }) !== '';
    });
    expect(starts).toEqual([false, true]);
  });
});

test.each(agents)('%s: the gate is only where the runtime saw the call, and only for the shell', (agent) => {
  const gates = (before, after) => {
    const text = wirings[agent].files[0].apply(undefined, { 'pre-tool-use': before, 'post-tool-use': after });
    const entries = Object.values(JSON.parse(text).hooks).flat();
    return entries.filter((entry) => JSON.stringify(entry).includes('awaited')).map(({ matcher }) => matcher);
  };
  expect(gates(['shell'], ['edit', 'read', 'mcp', 'shell'])).toEqual([
    expect.not.stringMatching(/write|create|patch|mcp/i),
  ]);
  expect([gates(['edit'], ['shell']), gates(['shell'], 'all'), gates('all', ['shell', 'other'])]).toEqual([[], [], []]);
});

test('Cursor can translate the matcher that it borrows, name by name', () => {
  const text = wirings.claude.files[0].apply(undefined, { 'pre-tool-use': ['shell', 'mcp'] });
  const [{ matcher }] = JSON.parse(text).hooks.PreToolUse;
  expect(matcher.split('|')).toEqual(expect.arrayContaining(['Bash', 'mcp__.*__.*']));
  expect(['Bash', 'BashOutput', 'mcp__a__b'].map((tool) => RegExp(matcher).test(tool))).toEqual([true, false, true]);
});
