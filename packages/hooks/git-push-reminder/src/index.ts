import { advise, type Context, defineHook, deny, type Verdict } from '@octopus/core';
import { describeOutgoing } from './outgoing.js';
import { findPush, type Push } from './push.js';

const rule = 'review-diff';

interface Options {
  readonly mode: 'advise' | 'block';
}

async function remind(push: Push, context: Context<Options>): Promise<Verdict | undefined> {
  const { state, options } = context;
  const outgoing = await describeOutgoing(push, context);
  if (!outgoing || !state.once(rule)) return undefined;
  state.set('reminded', true);
  const message = `This push sends ${outgoing.size}. Review it with \`${outgoing.review}\` for stray files, debug code and unrelated changes.`;
  // Where nothing can be stored, a held push would be held for ever.
  const holds = options.mode === 'block' && state.get('reminded');
  return holds ? deny(rule, `${message} Then run the same command again.`) : advise(rule, message);
}

export default defineHook<Options>({
  id: 'git-push-reminder',
  description: 'Reminds the agent to review the outgoing diff before a push.',
  stage: 'check',
  tools: ['shell'],
  keywords: ['push'],
  options: (z) =>
    z.strictObject({
      mode: z
        .enum(['advise', 'block'])
        .default('advise')
        .describe('`block` holds the first push of a conversation until it is tried again.'),
    }),
  on: {
    'pre-tool-use': ({ commands }, context) => {
      const push = findPush(commands);
      return push && !context.state.get('reminded') ? remind(push, context) : undefined;
    },
  },
});
