import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Protocol } from '@octopus/agents/protocols';
import type { Hook } from '@octopus/core';
import { attempt } from '@octopus/files';
import { answer, type Caller, refuse } from '../dispatch/answer.js';
import type { Host } from '../dispatch/host.js';
import type { Plan, PlannedHook } from '../plan/plan.js';
import { isFresh } from '../plan/stamps.js';
import { inside } from '../storage/places.js';
import type { open } from './boot.js';
import { saveCodeCaches } from './code-cache.js';
import type { Loader } from './loader.js';
import { candidatesFor, NoRuntime, relink } from './relink.js';
import { type Outlet, readInput, takeOverProcess } from './stdio.js';

/** What the launcher hands over. Committed launchers of every age call with this shape. */
export interface Launch {
  readonly root: string;
  readonly home: string;
  readonly args: readonly string[];
  readonly plan: Plan | undefined;
  installs(): Iterable<string>;
  /** Tells the person that no runtime can be found. The first launchers lack it. */
  warn?(): void;
  /** Set when an older engine has just had the plan rebuilt, and passes the call on. */
  readonly outlet?: Outlet;
}

export async function main(launch: Launch, loader: Loader, protocol: Protocol | undefined): Promise<void> {
  const [agent = '', event] = launch.args;
  const caller = { agent, event, protocol };
  if (agent === 'cli') return runCommandLine(launch);
  const outlet = launch.outlet ?? takeOverProcess();
  // Node ends with 0 when nothing is left to wait for, and that would pass a call which was never judged.
  process.on('beforeExit', () => giveUp(launch, caller, outlet, new Error('it stopped before it had a verdict')));
  try {
    const plan = launch.outlet ? launch.plan : usable(launch.plan);
    if (!plan) {
      const rebuilt = await relink(launch);
      const start = (require(join(rebuilt.engine, 'boot.cjs')) as { open: typeof open }).open();
      return await start({ ...launch, plan: rebuilt, outlet });
    }
    if (agent === 'git') {
      const code = await mending(plan, launch, loader, async (host) =>
        (await import('./serve-git.js')).serveGit(host, launch.args.slice(1), outlet),
      );
      saveCodeCaches(loader, launch.home, undefined);
      outlet.exit(code);
    }
    const input = readInput();
    const { stdout, tool } = await mending(plan, launch, loader, (host) => answer(host, caller, input));
    outlet.write(1, stdout);
    saveCodeCaches(loader, launch.home, tool);
  } catch (error) {
    giveUp(launch, caller, outlet, error as Error);
  }
  outlet.exit(0);
}

/** Refuses the call or the commit, unless there is no runtime at all. */
function giveUp(launch: Launch, caller: Caller, outlet: Outlet, error: Error): never {
  if (error instanceof NoRuntime && launch.warn) {
    launch.warn();
    outlet.exit(0);
  }
  const reason = `Octopus could not run (${error.message}). Ask the user to run \`octopus doctor\`.`;
  attempt(() =>
    caller.agent === 'git'
      ? outlet.write(2, `${reason}\n`)
      : outlet.write(1, refuse({ ...launch, env: process.env }, caller, reason)),
  );
  return outlet.exit(caller.event === 'pre-commit' ? 1 : 0);
}

function usable(plan: Plan | undefined): Plan | undefined {
  return plan?.engine === __dirname && plan.stamps && Array.isArray(plan.hooks) && isFresh(plan) ? plan : undefined;
}

function hostFor(plan: Plan, { home }: Launch, loader: Loader): Host {
  return {
    plan,
    home,
    env: process.env,
    load: ({ folder, text }) => loader.load<{ default: Hook }>(inside(folder, 'index.cjs'), text).default,
  };
}

/** Does the work again when code failed to load. Linking copies the code afresh, which mends all that is installed. */
async function mending<Result>(
  plan: Plan,
  launch: Launch,
  loader: Loader,
  work: (host: Host) => Promise<Result>,
): Promise<Result> {
  const { damaged } = loader;
  const abandonIfDamaged = (): void => {
    if (damaged.length > 0) throw new Error('some of its code is damaged');
  };
  try {
    const result = await work({ ...hostFor(plan, launch, loader), abandonIfDamaged });
    abandonIfDamaged();
    return result;
  } catch (error) {
    if (damaged.length === 0) throw error;
  }
  const mended = await relink(launch, damaged);
  const lost = damaged.filter((folder) => !mended.hooks.some((hook) => hook.folder === folder));
  const host = { ...hostFor(mended, launch, loader), isLost: ({ folder }: PlannedHook) => lost.includes(folder) };
  return work(host);
}

function runCommandLine(launch: Launch): void {
  const programs = candidatesFor(launch).map((folder) => join(folder, 'octopus.cjs'));
  process.argv.splice(2, 1);
  require(programs.find(existsSync) ?? '');
}
