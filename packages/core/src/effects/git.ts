import type { Command, Word } from '../command.js';
import { parseArguments } from '../shell/arguments.js';
import { readGit } from '../shell/git.js';
import { literal } from '../shell/word.js';
import { copy } from './copiers.js';
import { each, isAmong, type Reading } from './reading.js';

/** These leave the working tree alone, and run no hook that could change it. */
const sparing =
  ' status rev-parse ls-files ls-tree ls-remote branch tag remote config describe shortlog reflog rev-list merge-base ' +
  'name-rev show-ref for-each-ref symbolic-ref check-ignore check-attr count-objects cherry version help add fetch ';
const showing = ' diff show log blame grep cat-file ';
const moving = ' stash switch merge rebase pull cherry-pick revert am clean bisect submodule ';
export const namesOnly = ['--stat', '--name-only', '--name-status', '--numstat', '--shortstat', '--quiet'];

/** Git takes an operand as a pattern, so one that is really a revision matches no file. */
const asPattern = (word: Word): Word => ({ ...word, glob: true });

function show(subcommand: string, words: readonly Word[], cwd: string | undefined): Reading {
  const valued = '-n -e -S -G -L -A -B --grep --author --since --until --format --pretty --output';
  const { operands, has, values } = parseArguments(words, { valued });
  const written = each('write', values('--output'), cwd);
  if (has(...namesOnly) || (subcommand === 'log' && !has('-p', '--patch'))) return { effects: written };
  const files = operands
    .slice(subcommand === 'grep' && !has('-e') ? 1 : 0)
    .map((word) => asPattern({ ...word, value: word.value.slice(word.value.indexOf(':') + 1) }));
  // A revision that cannot be worked out is no unknown file.
  const named = files.filter(({ resolved, value }) => resolved && value);
  if (subcommand === 'grep' && files.length === 0) named.push(literal('.'));
  return { effects: [...each('read', named, cwd, true), ...written], open: has('-O', '--ext-diff') };
}

export function git(command: Command): Reading {
  const call = readGit(command);
  if (!call) return { effects: [] };
  const { subcommand, words, args, cwd } = call;
  const looksAtList = /^(?:stash|worktree)$/.test(subcommand) && (args[0] === 'list' || args[0] === 'show');
  if (isAmong(sparing, subcommand) || looksAtList) return { effects: [] };
  if (isAmong(showing, subcommand)) return show(subcommand, words, cwd);

  const valued = '-s -b -B -c -C -e --source --orphan --exclude --create';
  const { operands, separator, has } = parseArguments(words, { valued });
  const dry = has('-n', '--dry-run');
  const onlyBranches = operands.length === 0 && has('-b', '-B', '-c', '-C', '--create') && !has('-f', '--force');
  if (isAmong(' switch checkout ', subcommand) && onlyBranches) return { effects: [], open: true };
  switch (subcommand) {
    case 'mv':
      return dry ? { effects: [] } : copy({ ...command, name: 'mv', words, cwd });
    case 'rm':
      if (dry || has('--cached')) return { effects: [] };
      return { effects: each('delete', operands, cwd, has('-r')), open: true };
    case 'restore':
      if (has('-S', '--staged') && !has('-W', '--worktree')) return { effects: [] };
      return { effects: each('write', operands, cwd, true), open: true, moves: true };
    case 'checkout': {
      const unmarked = operands.filter(({ value, resolved }, index) => resolved && (index > 0 || /[./]/.test(value)));
      const files = separator === undefined ? unmarked.map(asPattern) : operands.slice(separator);
      return { effects: each('write', files, cwd, true), open: true, moves: true };
    }
    case 'reset':
      return { effects: [], open: true, moves: has('--hard', '--merge', '--keep') };
    default:
      if (subcommand === 'clean' && dry) return { effects: [] };
      return { effects: [], open: true, moves: isAmong(moving, subcommand) };
  }
}
