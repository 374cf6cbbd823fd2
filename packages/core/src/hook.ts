import type * as zod from 'zod';
import type { Context } from './context.js';
import type { Events, Phase, ToolKind } from './events.js';
import type { Verdict } from './verdict.js';

type Awaitable<T> = T | Promise<T>;

// biome-ignore lint/suspicious/noConfusingVoidType: a handler with nothing to say needs no return statement
type Verdicts = Verdict | readonly Verdict[] | undefined | void;

interface HookDefinition<Options> {
  /** Lower-case words joined by hyphens. */
  readonly id: string;
  readonly description: string;
  /**
   * Guards run first and deny when they fail. Then `fix` hooks run one at a time, and `check` hooks together.
   * A denial of a tool call skips the later stages.
   */
  readonly stage: 'guard' | 'fix' | 'check';
  /** The tools whose events the hook receives. All of them when absent. */
  readonly tools?: readonly ToolKind[];
  /**
   * Spares other shell calls the time to load the hook: it is called only when one of these is, exactly, the name, an
   * argument or a redirect operator of some command.
   */
  readonly keywords?: readonly string[];
  /**
   * Checked when the plan is built; the result must be plain JSON. The function form is handed zod,
   * which keeps that library out of every tool call.
   */
  readonly options?: zod.ZodType<Options> | ((z: typeof zod) => zod.ZodType<Options>);
  /** Time allowed for one agent event: 8 seconds by default, 45 at most. */
  readonly timeoutMs?: number;
  readonly on: {
    readonly [P in Phase]?: (event: Events[P], context: Context<Options>) => Awaitable<Verdicts>;
  };
  /** Lines for `octopus doctor`, such as a missing tool. */
  readonly diagnose?: (context: Context<Options>) => Awaitable<readonly string[]>;
}

export interface Hook<Options = unknown> extends HookDefinition<Options> {
  /** The API revision that the hook needs from the runtime. */
  readonly api: number;
}

export function defineHook<Options = Record<string, never>>(definition: HookDefinition<Options>): Hook<Options> {
  // A hook made by spreading this one has handlers of its own, which these keywords must not silence.
  return Object.defineProperty({ api: 1, ...definition }, 'keywords', { enumerable: false });
}
