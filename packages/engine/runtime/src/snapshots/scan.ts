import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import { contains } from '@octopus/core';
import { readText } from '@octopus/files';
import { outputLater, type Start } from '../git/spawn.js';
import { dataFolder } from '../storage/places.js';
import type { GitEntry } from './entry.js';
import { filtersOf, type Machine, quietGit, startOf, type Tree } from './git.js';
import { fieldsOf } from './names.js';

export interface Listed {
  readonly state: 'changed' | 'untracked' | 'ignored' | 'unmerged';
  /** What HEAD has there. */
  readonly committed?: GitEntry;
}

/** What differs from git's own in a work tree and its submodules. Paths are absolute. */
export interface Scan {
  readonly trees: Tree[];
  readonly listed: Map<string, Listed>;
  /** Folders that are not looked into: ignored ones, and other repositories. */
  readonly opaque: string[];
  /** Work trees that git could not list. */
  readonly failed: string[];
}

const status =
  'status --porcelain=v2 -z --branch --no-ahead-behind --no-renames -uall --ignored=matching --ignore-submodules=all'.split(
    ' ',
  );

const pathIn = (top: string, name: string): string => top + sep + (sep === '/' ? name : name.replaceAll('/', sep));

function gitEntry(top: string, mode = '', blob = ''): GitEntry | undefined {
  return /^1[02]0/.test(mode) ? { kind: 'git', top, blob, mode: Number.parseInt(mode, 8) } : undefined;
}

function submodulesOf(top: string): string[] {
  const paths = readText(join(top, '.gitmodules'))?.match(/(?<=^\s*path\s*=\s*"?)[^\s"].*?(?="?\s*$)/gm) ?? [];
  return paths
    .map((path) => join(top, path))
    .filter((path) => path.startsWith(top + sep) && existsSync(join(path, '.git')));
}

export const listing = (machine: Machine, tree: Tree): Start =>
  startOf(machine, tree, machine.ahead?.oneThreadNext ? ['-c', 'core.preloadIndex=false', ...status] : status);

/** Has git list a work tree while the guards work. That saves 4 ms around `npm test`. */
export async function lookAhead<Host extends Machine>(machine: Host, top: string | undefined): Promise<Host> {
  if (!top || contains(top, machine.home)) return machine;
  const tree = { top, filters: filtersOf(machine, top) };
  const nodeTook = process.uptime();
  const pending = outputLater(listing(machine, tree), dataFolder(machine.home));
  const hasFewCores = (require('node:os') as typeof import('node:os')).availableParallelism() <= 2;
  const output = await pending;
  // The listing after the call runs beside Node's start. Where one thread is done in time, more hold Node up by 4 ms.
  const oneThreadNext = hasFewCores && process.uptime() - nodeTook < nodeTook;
  return output ? { ...machine, ahead: { ...tree, output, oneThreadNext } } : machine;
}

/** `known` are trees whose filters need not be asked for again. */
export function scanTree(machine: Machine, root: string, known: readonly Tree[] = []): Scan {
  const scan: Scan = { trees: [], listed: new Map(), opaque: [], failed: [] };
  const tops = new Set([root]);
  for (const top of tops) {
    const ahead = machine.ahead?.top === top ? machine.ahead : undefined;
    const filters = (ahead ?? known.find((tree) => tree.top === top))?.filters ?? filtersOf(machine, top);
    // Without its own repository, git would list one further up.
    const output = existsSync(join(top, '.git')) && (ahead?.output ?? quietGit(machine, { top, filters }, status));
    if (!output) {
      scan.failed.push(top);
      continue;
    }
    let head: string | undefined;
    for (const field of fieldsOf(output)) {
      if (field[0] === '#') head ??= /^# branch\.oid ([0-9a-f]+)$/.exec(field)?.[1];
      else if (field) list(scan, top, field);
    }
    scan.trees.push({ top, head, filters });
    if (tops.size < 100) for (const submodule of submodulesOf(top)) tops.add(submodule);
  }
  return scan;
}

function list({ listed, opaque }: Scan, top: string, field: string): void {
  if (field[0] === '?' || field[0] === '!') {
    const path = pathIn(top, field.slice(2));
    if (field.endsWith('/')) opaque.push(path.slice(0, -1));
    // `git rm --cached` lists a file twice.
    else listed.set(path, { ...listed.get(path), state: field[0] === '?' ? 'untracked' : 'ignored' });
    return;
  }
  const parts = field.split(' ');
  if (field[0] === 'u') {
    listed.set(pathIn(top, parts.slice(10).join(' ')), {
      state: 'unmerged',
      committed: gitEntry(top, parts[4], parts[8]),
    });
  } else
    listed.set(pathIn(top, parts.slice(8).join(' ')), {
      state: 'changed',
      committed: gitEntry(top, parts[3], parts[6]),
    });
}

/** What the earlier commit has, or undefined for nothing, at each path where the later one differs. */
export function movedBetween(machine: Machine, earlier: Tree, later: Tree): Map<string, GitEntry | undefined> {
  const moved = new Map<string, GitEntry | undefined>();
  if (earlier.head === later.head) return moved;
  const emptyTree = (): string => String(quietGit(machine, later, ['hash-object', '-t', 'tree', '--stdin'], '')).trim();
  const args = ['diff-tree', '-r', '-z', '--no-renames', earlier.head ?? emptyTree(), later.head ?? emptyTree()];
  const fields = fieldsOf(quietGit(machine, later, args) ?? Buffer.of());
  for (let index = 0; index + 1 < fields.length; index += 2) {
    const [mode, newMode, blob] = fields[index]?.slice(1).split(' ') ?? [];
    if (mode !== '160000' && newMode !== '160000')
      moved.set(pathIn(later.top, fields[index + 1] ?? ''), gitEntry(later.top, mode, blob));
  }
  return moved;
}

/** The size that each file had when git last found it unchanged, by its blob and path. */
export function sizesInIndex(machine: Machine, tree: Tree, names: readonly string[]): Map<string, number> {
  const few = names.length <= 100 && names.every((name) => !/[\udc80-\udcff]/u.test(name));
  const args = ['--literal-pathspecs', 'ls-files', '-sz', '--debug', '--', ...(few ? names : [])];
  const fields = fieldsOf(quietGit(machine, tree, args) ?? Buffer.of());
  const sizes = new Map<string, number>();
  fields.forEach((field, index) => {
    const [, blob, name = ''] = /(?:^|\n)\d{6} (\w+) 0\t(.*)$/s.exec(field) ?? [];
    const size = Number(/^ {2}size: (\d+)/m.exec(fields[index + 1] ?? '')?.[1]);
    if (blob && size > 0) sizes.set(`${blob} ${pathIn(tree.top, name)}`, size);
  });
  return sizes;
}
