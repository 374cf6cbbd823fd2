import { existsSync, mkdirSync, renameSync, rmdirSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { spentMark } from '@octopus/agents/names';
import type { ToolCall } from '@octopus/agents/protocols';
import { attempt, inPrivateFolder, writePrivate } from '@octopus/files';
import { listFolder, readJson } from '../storage/files.js';
import { conversationFolder, dataFolder, inside } from '../storage/places.js';
import type { Scope } from './context.js';
import { digest } from './state.js';

/** What the event before a call leaves for the event after it. */
interface Note {
  /** The file of its snapshot. */
  readonly snapshot?: string;
  /** The question's id in the log. */
  readonly question?: string;
}

/** Longer than any agent lets a command run. */
const abandonedMs = 2 * 60 * 60 * 1000;

const awaitedFolder = (home: string): string => inside(dataFolder(home), 'awaited');
/** The person's own install and a project's each keep notes of the same call. */
const speakerOf = ({ conversation, host }: Scope): string =>
  digest(`${conversation.id} ${conversation.subagent}${host.plan.personal ? ' personal' : ''}`);
const notesFolder = ({ host, conversation }: Scope): string =>
  inside(conversationFolder(host.home, conversation.id), 'calls');

/** Where the agent gives no id, the input stands in for one. */
function keyOf(scope: Scope, { callId = '', tool, script, edits, reads, input }: ToolCall): string {
  const what = callId || JSON.stringify([script, edits?.map(({ path }) => path), reads, input]);
  const sample = what.length > 2000 ? `${what.slice(0, 1000)}${what.length}${what.slice(-1000)}` : what;
  return `${speakerOf(scope)}.${digest(tool + sample)}.`;
}

/**
 * The command after a shell call starts no Node if it finds the `awaited` folder empty, and then removes the folder or
 * marks it as spent. It is empty only if a call has just made it so and no call has a file in it: in any doubt Node starts.
 */
export function awaitNothing({ host }: Scope): void {
  const folder = awaitedFolder(host.home);
  const spent = inside(folder, spentMark);
  attempt(() => (existsSync(spent) ? unlinkSync(spent) : mkdirSync(folder, 0o700)));
}

/** The command after a shell call starts the script `early`, if its file is the first in the folder. */
export function awaitEnd(scope: Scope, call: ToolCall, note: Note, early = ''): void {
  // No event follows a probe, and its file would keep every shell call's end starting Node for hours.
  if (scope.host.env.OCTOPUS_PROBE) return;
  const name = `${keyOf(scope, call)}${Date.now()}.${process.pid}`;
  if (note.snapshot || note.question)
    attempt(() => writePrivate(inside(notesFolder(scope), name), JSON.stringify(note)));
  if (call.tool !== 'shell') return;
  const folder = awaitedFolder(scope.host.home);
  const file = inside(folder, name);
  const mark = (): boolean => inPrivateFolder(file, () => writeFileSync(file, early, 'utf8') === undefined);
  // Another call's end may remove the folder at any moment. An empty one must not stay behind.
  if (!attempt(mark) && !attempt(mark)) attempt(() => rmdirSync(folder));
}

/** The note of the latest such call. Of parallel callers only one gets it. */
export function claimNote(scope: Scope, call: ToolCall): Note {
  const key = keyOf(scope, call);
  if (call.tool === 'shell') {
    const names = listFolder(awaitedFolder(scope.host.home));
    const alike = names.filter((name) => name.startsWith(key));
    const own = call.callId ? alike : alike.slice(-1);
    forget(scope, (name) => own.includes(name) || Date.now() - Number(name.split('.')[2]) > abandonedMs, names);
  }
  const folder = notesFolder(scope);
  for (const name of listFolder(folder).reverse()) {
    if (!name.startsWith(key) || name.endsWith('.tmp')) continue;
    const claimed = inside(folder, `claimed.${name}`);
    const note = attempt(() => {
      renameSync(inside(folder, name), claimed);
      return readJson<Note>(claimed);
    });
    attempt(() => unlinkSync(claimed));
    if (note) return note;
  }
  return {};
}

/** At the end of a turn. A call that the person refused has no event after it. */
export function stopAwaiting(scope: Scope): void {
  const speaker = `${speakerOf(scope)}.`;
  forget(scope, (name) => name.startsWith(speaker), listFolder(awaitedFolder(scope.host.home)));
}

function forget({ host }: Scope, isOver: (name: string) => boolean, names: readonly string[]): void {
  const folder = awaitedFolder(host.home);
  for (const name of names.filter(isOver)) attempt(() => unlinkSync(join(folder, name)));
  attempt(() => rmdirSync(folder));
}
