import { defineHook } from '@octopus/core';
import { mayCommit } from './commits.js';

export default defineHook({
  id: 'detect-secrets',
  description: 'Stops a commit that would record a secret.',
  stage: 'guard',
  tools: ['shell'],
  keywords: ['git'],
  timeoutMs: 30_000,
  options: (z) =>
    z.strictObject({
      ignore: z
        .array(z.string().min(1))
        .default([])
        .describe('Files, folders or globs that are not scanned. One with a slash is relative to the project root.'),
    }),
  on: {
    'pre-tool-use': (event, context) => {
      if (!event.commands.some(mayCommit)) return;
      return import('./check-script.js').then(({ checkScript }) => checkScript(event, context));
    },
    'pre-commit': async (event, context) => (await import('./check-staged.js')).checkStaged(event, context),
  },
});
