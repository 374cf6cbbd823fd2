import type { Command } from '../command.js';
import { readGit } from '../shell/git.js';
import { namesOnly } from './git.js';
import { effectsOf } from './index.js';
import { isAmong } from './reading.js';

/** These print names, counts or nothing. */
const quiet =
  ' ls cd pwd pushd popd tree find fd wc stat file du df which date uname whoami id hostname nproc sleep true false : ' +
  'test [ [[ basename dirname realpath readlink mkdir rmdir touch rm mv cp ln chmod ';
const quietInGit =
  ' status branch rev-parse rev-list ls-files ls-tree describe merge-base shortlog check-ignore add rm mv restore ';
/** Given no file, these only pass on what another command printed. */
const filters = ' head tail sort uniq grep cut tr column cat ';

const showsLines = /^-(?:[puLUc]|-patch|-unified|-cc|-word-diff)/;
const verboseOrPatch = /^-(?:[a-z]*[vp]|-verb|-patch)/;
const terminalOrVariables = /^(?:\/dev\/(?:std|fd|tty)|env:)/i;

/** It prints names, counts or its own arguments, and no file's content. False for any program that is not known. */
export function showsOnlyNames(command: Command): boolean {
  const { name, program, args, words, input } = command;
  if (program.value !== name) return false;
  if (name === 'echo' || name === 'printf') return words.every(({ resolved }) => resolved);
  if (isAmong(quiet, name)) return !args.some((arg) => terminalOrVariables.test(arg));
  if (isAmong(filters, name)) {
    const { complete, effects } = effectsOf(command);
    return input?.kind === 'pipe' && complete && !effects.some(({ kind }) => kind === 'read');
  }
  const git = readGit(command);
  if (!git) return false;
  if (isAmong(quietInGit, git.subcommand)) return !git.args.some((arg) => verboseOrPatch.test(arg));
  if (git.args.some((arg) => showsLines.test(arg))) return false;
  return git.subcommand === 'log' || (git.subcommand === 'diff' && git.args.some((arg) => namesOnly.includes(arg)));
}
