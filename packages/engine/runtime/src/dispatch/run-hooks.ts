import {
  type Command,
  type Context,
  type Events,
  type Phase,
  showsOnlyNames,
  type ToolKind,
  type Verdict,
} from '@octopus/core';
import { attempt } from '@octopus/files';
import { toolsIn } from '../plan/coverage.js';
import type { PlannedHook } from '../plan/plan.js';
import { createContext, type Scope } from './context.js';
import { type Begun, begin, type Clock, noClock } from './deadline.js';
import { onlyLooks } from './effects.js';
import type { HookVerdict } from './host.js';
import { inPhase, toVerdicts, UnknownVerdict } from './verdicts.js';

const defaultHookMs = 8_000;
const maxHookMs = 45_000;
/** A person is waiting, not an agent, and a cold compiler may need this long. */
const commitMs = 600_000;

export interface HookRun {
  readonly hook: string;
  readonly ms: number;
  readonly verdicts: readonly HookVerdict[];
  /** The id under which the log will learn whether the call ran. */
  readonly question?: string;
}

export function covers(hook: PlannedHook, phase: Phase, tool: ToolKind | undefined): boolean {
  return hook.phases.includes(phase) && (!tool || toolsIn(hook, phase)?.includes(tool) !== false);
}

function isUnconcerned({ keywords, ignoresLooking }: PlannedHook, event: Events[Phase]): boolean {
  if (!('tool' in event) || event.tool !== 'shell') return false;
  const isIgnored = (command: Command): boolean =>
    onlyLooks(command) && (ignoresLooking !== 'names' || showsOnlyNames(command));
  if (ignoresLooking && event.commands.length > 0 && event.commands.every(isIgnored)) return true;
  if (!keywords) return false;
  const isKeyword = (text: string): boolean => keywords.includes(text);
  return !event.commands.some(
    ({ name, args, redirects }) =>
      isKeyword(name) || args.some(isKeyword) || redirects.some(({ operator }) => isKeyword(operator)),
  );
}

export const anyOf = (runs: readonly HookRun[], kind: Verdict['kind']): boolean =>
  runs.some(({ verdicts }) => verdicts.some((verdict) => verdict.kind === kind));

/** Runs the hooks, which all cover the event, stage by stage. */
export async function runHooks<P extends Phase>(
  scope: Scope,
  hooks: readonly PlannedHook[],
  phase: P,
  event: Events[P],
): Promise<HookRun[]> {
  const runs: HookRun[] = [];
  const checks: PlannedHook[] = [];
  for (const stage of ['guard', 'fix', 'check']) {
    for (const hook of hooks) {
      if (hook.stage !== stage) continue;
      if (isUnconcerned(hook, event)) runs.push({ hook: hook.id, ms: 0, verdicts: [] });
      else if (stage === 'check') checks.push(hook);
      else runs.push(await (await beginHook(scope, hook, phase, event)).result);
    }
    if (phase === 'pre-tool-use' && anyOf(runs, 'deny')) return runs;
  }
  return checks.length > 0 ? [...runs, ...(await runTogether(scope, checks, phase, event))] : runs;
}

/** Those that expect to take long begin first and send their requests, so that the others run while they wait. */
async function runTogether(
  scope: Scope,
  hooks: readonly PlannedHook[],
  phase: Phase,
  event: Events[Phase],
): Promise<HookRun[]> {
  const isSlow = (hook: PlannedHook): boolean => (attempt(() => scope.host.load(hook).timeoutMs) ?? 0) > defaultHookMs;
  const begun = new Map<PlannedHook, Begun<HookRun>>();
  for (const hook of hooks.filter(isSlow)) begun.set(hook, await beginHook(scope, hook, phase, event));
  if (begun.size > 0 && begun.size < hooks.length) await new Promise(setImmediate);
  const results: Promise<HookRun>[] = [];
  for (const hook of hooks) results.push((begun.get(hook) ?? (await beginHook(scope, hook, phase, event))).result);
  return Promise.all(results);
}

async function beginHook(
  scope: Scope,
  planned: PlannedHook,
  phase: Phase,
  event: Events[Phase],
): Promise<Begun<HookRun>> {
  const started = process.uptime();
  const finish = (verdicts: readonly Verdict[]): HookRun => ({
    hook: planned.id,
    ms: (process.uptime() - started) * 1000,
    verdicts: verdicts.map((verdict) => inPhase(planned.id, verdict, phase)),
  });
  const fail = (error: unknown): HookRun => finish(onFailure(scope, planned, phase, error));
  try {
    const hook = scope.host.load(planned);
    const handler = hook.on[phase] as (event: unknown, context: Context) => unknown;
    const run = (clock: Clock): unknown => handler(event, createContext(scope, planned, clock));
    if (scope.isReplay) return { result: Promise.resolve(finish(toVerdicts(await run(noClock)))) };
    const inTime = Math.min(hook.timeoutMs ?? defaultHookMs, maxHookMs, scope.end - Date.now());
    const limit = phase === 'pre-commit' ? { ms: commitMs, watched: false } : { ms: inTime, watched: true };
    const { result } = await begin(limit, run);
    return { result: result.then(toVerdicts).then(finish, fail) };
  } catch (error) {
    return { result: Promise.resolve(fail(error)) };
  }
}

function onFailure(scope: Scope, { id, stage }: PlannedHook, phase: Phase, error: unknown): Verdict[] {
  const rule = 'hook-failed';
  const cause = error instanceof Error ? error.message : String(error);
  const canDeny = phase === 'pre-tool-use' || phase === 'pre-commit';
  if (canDeny && (stage === 'guard' || error instanceof UnknownVerdict)) {
    const message = `This guard could not judge the call, so it is denied: ${cause}. Try a simpler form, or tell the user.`;
    return [{ kind: 'deny', rule, message }];
  }
  const isNews = scope.stateOf(id).once(rule);
  return isNews ? [{ kind: 'notify', rule, message: `This hook failed and was skipped: ${cause}.` }] : [];
}
