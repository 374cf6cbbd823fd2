import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  type Command,
  contains,
  type Effect,
  effectsOf,
  readGit,
  realPath,
  resolvePath,
  type Word,
  type WordEffect,
} from '@octopus/core';
import { attempt } from '@octopus/files';
import { expandPattern } from './patterns.js';

export interface Resolved {
  readonly effects: readonly Effect[];
  readonly complete: boolean;
}

/** An agent may reach the project through a link, as with /tmp on macOS. Hooks compare paths with the real root. */
export function underRoot(path: string, root: string): string {
  const real = contains(root, path) ? path : realPath(path, { keepLast: true });
  return contains(root, real) ? real : path;
}

/** These change files only through the team's own git hooks, which is not worth a snapshot at every commit. */
const recordsOnly = (command: Command): boolean =>
  /^(?:commit|push)$/.test(readGit(command)?.subcommand ?? '') && effectsOf(command).effects.length === 0;

export const mayWrite = (commands: readonly Command[]): boolean =>
  commands.some((command) => effectsOf(command).mayWrite && !recordsOnly(command));

const lookingInGit = ['status', 'diff', 'log', 'show', 'blame', 'grep', 'ls-files', 'rev-parse'];

/** Git's other subcommands may spare the files, and yet change the repository. */
export const onlyLooks = (command: Command): boolean =>
  !effectsOf(command).mayWrite && (command.name !== 'git' || lookingInGit.includes(readGit(command)?.subcommand ?? ''));

const isFolder = (path: string): boolean => attempt(() => statSync(path).isDirectory()) ?? false;

/** Undefined when that cannot be worked out. */
function pathsOf(word: Word, cwd: string | undefined): string[] | undefined {
  const path = resolvePath(word, cwd);
  if (path === undefined) return undefined;
  return word.glob && !existsSync(path) ? expandPattern(path, cwd ?? '') : [path];
}

function targetsOf({ word, sources, kind, recursive }: WordEffect, cwd: string | undefined): string[] | undefined {
  const paths = pathsOf(word, cwd);
  // Without its recursive option, a program refuses a folder.
  if (!sources) return recursive || kind === 'write' ? paths : paths?.filter((path) => !isFolder(path));
  const names = sources.flatMap((source) => pathsOf(source, cwd) ?? []).map((path) => basename(path));
  const isPlainlyFolder = sources.length > 1 || names.length > 1 || /[\\/]$/.test(word.value);
  return paths?.flatMap((path) => (isPlainlyFolder || isFolder(path) ? names.map((name) => join(path, name)) : [path]));
}

/** The commands' effects on this machine, against the disk as it is now. */
export function resolveEffects(commands: readonly Command[], root: string): Resolved {
  const effects = new Map<string, Effect>();
  let complete = true;
  for (const command of commands) {
    const reading = effectsOf(command);
    complete &&= reading.complete;
    for (const effect of reading.remote ? [] : reading.effects) {
      // A `cd` into a missing folder fails, unless the script makes that folder first.
      const isDoubtful = effect.cwd === command.cwd && command.otherCwds.length > 0 && !isFolder(effect.cwd ?? '');
      for (const cwd of isDoubtful ? [effect.cwd, ...command.otherCwds] : [effect.cwd]) {
        const paths = targetsOf(effect, cwd);
        complete &&= paths !== undefined;
        for (const path of paths ?? [])
          effects.set(effect.kind + path, { kind: effect.kind, path: underRoot(path, root) });
      }
    }
  }
  return { effects: [...effects.values()], complete };
}
