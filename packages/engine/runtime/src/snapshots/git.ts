import { join, resolve } from 'node:path';
import { attempt, writePrivate } from '@octopus/files';
import { digest } from '../dispatch/state.js';
import { outputOf, type Start } from '../git/spawn.js';
import { disarming, readingOnly } from '../git/untrusted.js';
import type { Plan } from '../plan/plan.js';
import { isFresh, stampOf } from '../plan/stamps.js';
import { readJson } from '../storage/files.js';
import { cacheFolder } from '../storage/places.js';
import { fieldsOf } from './names.js';

export interface Machine {
  readonly home: string;
  readonly plan?: Plan;
  /** A status that git gave while other work went on. */
  readonly ahead?: Tree & { readonly output: Buffer; readonly oneThreadNext?: boolean };
  readonly env: Readonly<Record<string, string | undefined>>;
}

/** A work tree at one moment. */
export interface Tree {
  readonly top: string;
  /** Undefined on an unborn branch. */
  readonly head?: string;
  /** The filters that its configuration defines, which must not run. */
  readonly filters: readonly string[];
}

const gitMs = 15_000;

/**
 * Runs git so that it writes nothing and starts no filter, hook or fetch. Undefined when it fails. This is on the way of
 * every call that may write, and `before()` cannot wait, so it does without simple-git, which takes 15 ms to load.
 */
export const quietGit = (machine: Machine, tree: Tree, args: readonly string[], input?: string): Buffer | undefined =>
  outputOf(startOf(machine, tree, args), input);

export function startOf({ home, env }: Machine, { top, filters }: Tree, args: readonly string[]): Start {
  const keys = filters.flatMap((name) =>
    ['clean', 'smudge', 'process', 'required'].map((key) => `filter.${name}.${key}`),
  );
  const elsewhere = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const own = disarming({ ...readingOnly, ...elsewhere, GIT_CONFIG_COUNT: env.GIT_CONFIG_COUNT }, keys);
  // Windows looks for a program in the working folder first, so that is not the repository.
  return { file: 'git', args: ['-C', top, ...args], cwd: home, inherited: env, own, timeout: gitMs };
}

interface KnownFilters extends Pick<Plan, 'stamps'> {
  readonly filters: string[];
}

/** Remembered until a configuration file changes, since asking git takes 4 ms. */
export function filtersOf(machine: Machine, top: string): string[] {
  const { home, env, plan } = machine;
  const file = plan && join(cacheFolder(home, plan), `filters-${digest(`${top} ${env.GIT_CONFIG_GLOBAL}`)}.json`);
  const known = file ? readJson<KnownFilters>(file) : undefined;
  if (known?.stamps && !env.GIT_CONFIG_COUNT && isFresh(known)) return known.filters;

  const args = ['config', '-z', '--name-only', '--show-origin', '--list'];
  const fields = fieldsOf(quietGit(machine, { top, filters: [] }, args) ?? Buffer.of());
  const keys = fields.filter((field) => field.startsWith('filter.'));
  const filters = [...new Set(keys.map((key) => key.slice('filter.'.length, key.lastIndexOf('.'))))];
  const origins = fields.flatMap((field) =>
    field.startsWith('file:') ? resolve(top, field.slice('file:'.length)) : [],
  );
  // What is included may appear later, or depend on the branch.
  if (file && origins.length > 0 && !fields.some((field) => /^include|^extensions\.worktreeconfig/.test(field))) {
    const personal = [join(home, '.gitconfig'), join(env.XDG_CONFIG_HOME ?? join(home, '.config'), 'git', 'config')];
    const stamps = Object.fromEntries([...origins, ...personal].map((path) => [path, stampOf(path)]));
    attempt(() => writePrivate(file, JSON.stringify({ stamps, filters })));
  }
  return filters;
}

/** The blobs that exist, by name. */
export function readBlobs(machine: Machine, tree: Tree, blobs: readonly string[]): Map<string, Buffer> {
  const output = quietGit(machine, tree, ['cat-file', '--batch'], `${blobs.join('\n')}\n`) ?? Buffer.of();
  const found = new Map<string, Buffer>();
  for (let at = 0, end = output.indexOf(10); end >= 0; end = output.indexOf(10, at)) {
    const [name = '', , size] = output.toString('latin1', at, end).split(' ');
    at = size === undefined ? end + 1 : end + Number(size) + 2;
    if (size !== undefined) found.set(name, output.subarray(end + 1, at - 1));
  }
  return found;
}
