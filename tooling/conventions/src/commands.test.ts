import { existsSync } from 'node:fs';
import { agentNames } from '@octopus/agents/names';
import { samplers } from '@octopus/agents/samplers';
import { createSandbox, onWindows } from '@octopus/e2e';
import { expect, onTestFinished, test } from 'vitest';
import { promisedCommands } from '../test/workspace.js';

// Teams have committed these, so every one of them must go on starting today's runtime.
test.skipIf(!existsSync('/bin/sh'))('each command that a release wrote still reaches the hooks', async () => {
  const sandbox = await createSandbox({
    name: 'loja do João',
    files: { '.octopus.yml': `agents: [${agentNames}]\nhooks: [destructive-guard]\n`, 'src/a.js': '' },
  });
  onTestFinished(sandbox.remove);
  await sandbox.octopus(['setup']);
  const commands = [...new Set(promisedCommands().map((line) => line.slice(line.indexOf(': ') + 2)))].map((command) => {
    const [, agent, event] = /exec \S+ (?:--\S+ )?\S+ (\w+) ([\w.]+);/.exec(command);
    return { command, agent, event };
  });
  const run = async (command, input) => (await sandbox.run('/bin/sh', ['-c', command], { cwd: 'src', input })).stdout;

  const denying = new Set();
  for (const { command, agent, event } of commands) {
    const sample = samplers[agent].sample({ shell: 'git reset --hard' }, { cwd: sandbox.root, conversation: agent });
    if (sample.event !== event) continue;
    const { denial } = samplers[agent].readReply(await run(command, JSON.stringify(sample.payload)));
    expect(denial, command).toContain('destructive-guard');
    denying.add(agent);
  }
  expect([...denying].sort()).toEqual([...agentNames].sort());

  sandbox.write({ '.octopus/launcher.cjs': 'console.log(process.argv.slice(2).join(" "))' });
  for (const { command, agent, event } of commands) expect(await run(command, '{}')).toBe(`${agent} ${event}`);
});

test("setup upgrades the commands of 1.0, and both it and doctor say that Codex's trust is due again", async () => {
  const sandbox = await createSandbox({ files: { '.octopus.yml': 'agents: [codex]\nhooks: [block-no-verify]\n' } });
  onTestFinished(sandbox.remove);
  expect((await sandbox.octopus(['setup'])).stdout).not.toContain('trust again');
  const current = sandbox.read('.codex/hooks.json');
  const settings = { hooks: { PreToolUse: JSON.parse(current).hooks.PreToolUse } };
  for (const [event, entries] of Object.entries(settings.hooks)) {
    const line = promisedCommands().find(
      (each) => each.startsWith('.codex/hooks.json: d=') && each.includes(` ${event};`),
    );
    for (const { hooks } of entries) hooks[0].command = line.slice(line.indexOf(': ') + 2);
  }
  sandbox.write({ '.codex/hooks.json': `${JSON.stringify(settings, null, 2)}\n` });
  const { stdout, exitCode } = await sandbox.octopus(['doctor']);
  expect(stdout).toMatch(/An earlier release wrote .* PowerShell\. .* trust again/);
  expect(exitCode).toBe(onWindows ? 1 : 0);
  expect((await sandbox.octopus(['setup'])).stdout).toContain("Codex needs everyone's trust again");
  expect(JSON.parse(sandbox.read('.codex/hooks.json'))).toEqual(JSON.parse(current));
  expect((await sandbox.octopus(['doctor'])).stdout).not.toContain('earlier release');
});
