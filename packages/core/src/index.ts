export type { Checkpoint, CheckpointFile, Checkpoints, Keeping } from './checkpoints.js';
export { clip } from './clip.js';
export type { Command, Input, Redirect, Word } from './command.js';
export type { Context, Project, RunOptions, RunResult, State } from './context.js';
export { isDisposable } from './disposable.js';
export { effectsOf, type WordEffect } from './effects/index.js';
export { showsOnlyNames } from './effects/output.js';
export type { Effect, Events, FileEdit, Phase, PushedRef, ToolEvent, ToolKind } from './events.js';
export type {
  ChangeSet,
  ConversationChange,
  ConversationChanges,
  FileChange,
  Git,
  GitOptions,
  GitStatus,
  Line,
} from './git.js';
export type { Step } from './history.js';
export { defineHook, type Hook } from './hook.js';
export { ignoredBy } from './ignore.js';
export { realPath } from './links.js';
export { contains, pathFrom, pathWithin } from './paths.js';
export type { Secret, Secrets } from './secrets.js';
export { type Arguments, parseArguments } from './shell/arguments.js';
export { type GitCommand, readGit } from './shell/git.js';
export { inputText, printedText } from './shell/input.js';
export { matchesCommand } from './shell/match.js';
export { readPackageCommand } from './shell/packages.js';
export { quoteCommand, quoteWord } from './shell/quote.js';
export { isShell, shellProgram } from './shell/shells.js';
export { literal, programName, resolvePath, splitAssignment } from './shell/word.js';
export { isTemporary } from './temporary.js';
export { advise, ask, deny, notify, replaceOutput, sendBack, type Verdict } from './verdict.js';
