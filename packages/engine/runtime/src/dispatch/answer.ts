import type { Call, Invocation, Protocol } from '@octopus/agents/protocols';
import type { ToolKind } from '@octopus/core';
import { afterPerson, handOver } from '../personal/hand-over.js';
import { conversationFolder, inside } from '../storage/places.js';
import { createScope } from './context.js';
import { inCheckoutOf } from './entered.js';
import { enabledHooks, type HookVerdict, type Host, runtimeId } from './host.js';
import { judge } from './judge.js';
import { record } from './log.js';
import { runtimeNotices } from './notices.js';
import { collect, hold } from './outbox.js';
import { replaceOutput } from './output.js';
import { outdatedGuards } from './pins.js';
import { toReply, withoutSecrets } from './reply.js';
import type { HookRun } from './run-hooks.js';
import { withoutLoop } from './send-back.js';

interface Answer {
  readonly stdout: string;
  /** All that this call decided or delivered, masked. */
  readonly verdicts: readonly HookVerdict[];
  readonly tool?: ToolKind;
}

const silence: Answer = { stdout: '', verdicts: [] };

/** Whom the hook's command names. One that this engine does not know has no protocol, and gets no answer. */
export interface Caller {
  readonly agent: string;
  readonly event: string | undefined;
  readonly protocol: Protocol | undefined;
}

type Surroundings = Pick<Host, 'home' | 'env'> & { readonly root: string };

function invocationOf({ root, home, env }: Surroundings, event: string | undefined): Invocation {
  return { event, env, root, folderFor: (id) => conversationFolder(home, id) };
}

/** Its root is the folder that the agent began in. Codex and OpenCode set no variable for it, and may inherit a stale one. */
function personalInvocation({ home, env }: Host, { agent, event }: Caller): Invocation {
  const root = (agent !== 'codex' && agent !== 'opencode' && env.CLAUDE_PROJECT_DIR) || process.cwd();
  return { event, env, root, wiredIn: home, folderFor: (id) => inside(conversationFolder(home, id), 'personal') };
}

export function refuse(where: Surroundings, { protocol, event }: Caller, reason: string): string {
  return protocol?.refuse(reason, invocationOf(where, event)) ?? '';
}

/** From an agent's payload to the text that it must read back. */
export async function answer(host: Host, caller: Caller, input: string | Error): Promise<Answer> {
  const where = { ...host, root: host.plan.root };
  const invocation = host.plan.personal ? personalInvocation(host, caller) : invocationOf(where, caller.event);
  let call: Call | undefined;
  try {
    call = caller.protocol?.decode(parsePayload(input), invocation);
  } catch (error) {
    if (!enabledHooks(host).some(({ stage }) => stage === 'guard')) return silence;
    const message = `Octopus could not read the payload of this call: ${(error as Error).message}.`;
    const verdict: HookVerdict = { hook: runtimeId, kind: 'deny', rule: 'unreadable', message };
    return { stdout: refuse(where, caller, message), verdicts: [verdict] };
  }
  if (!call) return silence;
  if (!host.plan.personal) return answerCall(afterPerson(await inCheckoutOf(host, call), call), call);
  const { hostForPerson } = await import('../personal/call.js');
  return answerCall(await hostForPerson(host, call, invocation.root), call);
}

function parsePayload(input: string | Error): Record<string, unknown> {
  if (input instanceof Error) throw input;
  try {
    const payload = JSON.parse(input.trimStart());
    if (payload?.constructor === Object) return payload;
  } catch {
    // The parser's own message quotes the payload, which may hold a secret.
  }
  throw new Error(input.trim() ? 'it is not a JSON object' : 'it is empty');
}

async function answerCall(host: Host, call: Call): Promise<Answer> {
  const scope = createScope(host, call);
  const enabled = enabledHooks(host);
  const outdated = outdatedGuards(scope, enabled);
  const active = [...enabled, ...outdated].filter((hook) => !host.isServed?.(hook));

  const runs: HookRun[] = [];
  for (const event of call.events) {
    runs.push(...(await judge(scope, active, event, call.cwd)));
  }
  host.abandonIfDamaged?.();
  const decided = [...runs.flatMap((run) => run.verdicts), ...runtimeNotices(scope, outdated)];
  if (host.plan.commitGate && scope.stateOf(runtimeId).once('commit-gate')) decided.push(...(await gateNotices(host)));
  const toolCall = call.events.findLast((event) => 'tool' in event);
  const wishes = decided.filter(({ kind }) => kind === 'replace-output');
  const replaced = wishes.length > 0 && toolCall?.output ? replaceOutput(scope, toolCall.output, wishes) : undefined;
  const said = [...decided.filter((verdict) => !wishes.includes(verdict)), ...(replaced?.verdicts ?? [])];
  const stops = call.events.some(({ phase }) => phase === 'stop');
  const verdicts = await withoutSecrets(scope, [
    ...(stops ? withoutLoop(scope, said) : said),
    ...collect(scope.outbox),
  ]);
  if (host.handsOver) handOver(host, call, verdicts);
  await record(scope, runs, verdicts, toolCall?.script ?? '');

  const waits = ({ kind }: HookVerdict): boolean =>
    kind === 'advise' ? !call.carries.advice : kind === 'notify' && !call.carries.notice;
  hold(scope, verdicts.filter(waits));
  const reply = toReply(
    verdicts.filter((verdict) => !waits(verdict)),
    call.carries.question === true,
  );
  const stdout = call.encode({
    ...reply,
    notice: stops ? reply.notice?.replace(/\s*\n\s*/g, ' ') : reply.notice,
    output: replaced?.output,
    willReplace: toolCall?.phase === 'pre-tool-use' && !reply.denial && wishes.some((wish) => wish.evenOnFailure),
  });
  return { stdout, verdicts, tool: toolCall?.tool };
}

async function gateNotices(host: Host): Promise<HookVerdict[]> {
  if (!enabledHooks(host).some(({ phases }) => phases.includes('pre-commit'))) return [];
  const { missingGate } = await import('../git-hooks/gate.js');
  const message = await missingGate({ root: host.plan.root, env: host.env });
  return message ? [{ hook: runtimeId, kind: 'notify', rule: 'commit-gate', message }] : [];
}
