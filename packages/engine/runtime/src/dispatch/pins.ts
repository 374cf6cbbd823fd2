import { readFileSync, statSync } from 'node:fs';
import { attempt, writePrivate } from '@octopus/files';
import type { PlannedHook } from '../plan/plan.js';
import { allButNewest, pathsIn, readJson, removeAll } from '../storage/files.js';
import { conversationsFolder, inside } from '../storage/places.js';
import type { Scope } from './context.js';
import { runtimeRun } from './host.js';
import { hold } from './outbox.js';

const conversationsKept = 500;
const dayMs = 24 * 60 * 60 * 1000;
/** A conversation that made a call within this time may still be open, however many have begun since. */
const inUseMs = 14 * dayMs;

/** The day has the file rewritten daily, so that its age tells when it was last used. */
type Pin = PlannedHook & { readonly day?: number };

export const pinFile = (folder: string): string => inside(folder, 'guards.json');
export const pinFilesOf = (conversation: string): string[] => pathsIn(conversation).map(pinFile);

export function readPins(file: string): Pin[] {
  const stored = readJson<Pin[]>(file);
  return Array.isArray(stored) ? stored.filter((guard) => guard?.folder && guard.phases) : [];
}

const settingsOf = ({ id, options }: PlannedHook): string => `${id} ${JSON.stringify(options)}`;
/** A stored folder is named after its content. */
export const versionOf = (guard: PlannedHook): string => `${guard.folder} ${settingsOf(guard)}`;

/**
 * The guards that this conversation has had, each with its own code and options, and that the plan no longer gives.
 * They run beside the current ones: so what is stricter applies at once and what is looser waits, and nothing need
 * tell which is which. Of the drafts of a guard that is being written, only the first is pinned.
 */
export function outdatedGuards(scope: Scope, current: readonly PlannedHook[]): PlannedHook[] {
  const { host, pinFolder } = scope;
  const file = pinFile(pinFolder);
  const guards = current.filter(({ stage }) => stage === 'guard');
  const day = Math.floor(Date.now() / dayMs);
  const asText = (pins: readonly PlannedHook[]): string => JSON.stringify(pins.map((guard) => ({ ...guard, day })));
  if (attempt(() => readFileSync(file, 'utf8')) === asText(guards)) return [];

  const stored = readPins(file);
  const wanted = guards.map(versionOf);
  const lost = stored.filter((guard) => host.isLost?.(guard));
  const pinned = stored.filter((guard) => !lost.includes(guard));
  const known = pinned.map(settingsOf);
  const fresh = guards.filter((guard) => !known.includes(settingsOf(guard)));
  const isNew = stored.length === 0 && !attempt(() => statSync(file));
  if (isNew || fresh.length + lost.length > 0 || (stored[0] && stored[0].day !== day)) {
    attempt(() => writePrivate(file, asText([...pinned, ...fresh])));
  }
  if (isNew) forgetOldConversations(host.home);
  for (const { id } of lost) {
    const message = `The copy of ${id} that this conversation began with is damaged, and no longer runs.`;
    hold(scope, runtimeRun('notify', 'settings-pinned', message).verdicts);
  }
  return pinned.filter((guard) => !wanted.includes(versionOf(guard)));
}

function forgetOldConversations(home: string): void {
  const isRecent = (file: string): boolean => Date.now() - (attempt(() => statSync(file).mtimeMs) ?? 0) < inUseMs;
  const older = allButNewest(pathsIn(conversationsFolder(home)), conversationsKept);
  removeAll(older.filter((conversation) => !pinFilesOf(conversation).some(isRecent)));
}
