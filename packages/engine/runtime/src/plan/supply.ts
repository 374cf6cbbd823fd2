import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '@octopus/files';
import { entryNames } from '../engine/entry-names.js';
import type { PlanRequest } from './build.js';
import { assertWhole, isStored } from './code.js';
import { enginesFor, ownInstalls } from './installs.js';
import type { Plan, PlannedHook } from './plan.js';
import { readOwnCopy } from './stored.js';

/** Where a plan's code comes from. */
export interface Supply {
  /** The install, as the plan records it. */
  readonly origin: string;
  /** `partial` while it is being made or removed. Without any, the checkout borrows the person's own copy. */
  readonly state: 'installed' | 'partial' | 'removed' | 'borrowed';
  /** Stored hooks that stand in for any that are missing or broken. */
  readonly copies: readonly PlannedHook[];
  /** The install that has the bundler. */
  readonly tools: string;
  /** Whether `copies` hold every official hook. */
  readonly hasEveryHook: boolean;
}

export function assertEngine(home: string, folder: string): true {
  // An install of release 1.0 has one entry for all.
  const entries = existsSync(join(folder, 'main.cjs')) ? ['main.cjs'] : entryNames.map((name) => `main-${name}.cjs`);
  assertWhole(home, folder, ['boot.cjs', 'link.cjs', 'core.cjs', ...entries]);
  return true;
}

/** The install that would build this checkout's next plan during a call. */
export function installForCalls(home: string, root: string): string | undefined {
  const folder = enginesFor(home, root).find((each) => attempt(() => assertEngine(home, each)));
  return folder && realpathSync(folder);
}

export function findSupply({ home, root, install, forCall }: PlanRequest, previous: Plan | undefined): Supply {
  const lastCopies = previous?.hooks ?? [];
  const from = (origin: string, state: Supply['state']): Supply => ({
    origin,
    state,
    copies: lastCopies,
    tools: origin,
    hasEveryHook: false,
  });
  // A released launcher may bring a call to another project's install. Whoever runs a command has chosen theirs.
  const isOwn = (): boolean => ownInstalls(home, root).some((path) => attempt(() => realpathSync(path)) === install);
  if (!isStored(home, install) && (!forCall || isOwn())) return from(install, 'installed');

  if (previous && !previous.borrowed) {
    const { origin } = previous;
    if (isStored(home, origin) || !existsSync(origin)) return from(origin, 'removed');
    return from(origin, attempt(() => assertEngine(home, origin)) ? 'installed' : 'partial');
  }
  const own = readOwnCopy(home);
  return {
    origin: install,
    state: 'borrowed',
    copies: [
      ...(own?.hooks ?? lastCopies).filter(({ official }) => official),
      ...lastCopies.filter(({ official }) => !official),
    ],
    tools: own?.lender ?? own?.origin ?? install,
    hasEveryHook: own?.hasEveryHook === true,
  };
}
