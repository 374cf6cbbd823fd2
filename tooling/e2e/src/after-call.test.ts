import { generateSecret } from '@octopus/secrets/test';
import { expect, onTestFinished, test } from 'vitest';
import { createSandbox } from './index.js';

test.skipIf(process.platform === 'win32').each(['claude', 'codex', 'gemini', 'copilot'])(
  '%s: each looking call spares one Node after it, and no other output goes unmasked',
  async (agent) => {
    const sandbox = await createSandbox({ files: { '.octopus.yml': `agents: [${agent}]\nhooks: [mask-secrets]\n` } });
    onTestFinished(sandbox.remove);
    await sandbox.octopus(['setup']);
    const begin = (shell) => sandbox.send({ shell, callId: shell }, { agent });
    // Always the end of a call that shows a secret, so that silence means that no Node started.
    const isEndMasked = async () => {
      const output = `TOKEN=${generateSecret()}`;
      const end = { shell: 'cat .env', callId: 'cat .env', phase: 'post-tool-use', output };
      return (await sandbox.send(end, { agent })).stdout.includes('[masked secret');
    };

    for (let round = 0; round < 2; round++) {
      await begin('ls');
      expect([await isEndMasked(), await isEndMasked()]).toEqual([false, true]);
      await begin('cat .env');
      await begin('ls');
      expect([await isEndMasked(), await isEndMasked()]).toEqual([true, true]);
    }
  },
);
