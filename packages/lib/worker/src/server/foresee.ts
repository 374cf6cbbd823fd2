import { type Draft, formatAll, hasResidentFormatter } from '@octopus/formatters';
import type { Commands, Workspace } from '@octopus/programs';
import { checkAhead } from '@octopus/type-checkers';
import type { Request } from '../protocol.js';

/** The options of the hook that formats each edit, once one has shown itself. */
let rewriter: Commands | undefined;

export function noteRewriter(request: Request): void {
  if ('rewrites' in request && request.rewrites) rewriter = request.commands;
}

/** Begins to check what these edits will leave, formatting included. A wrong guess costs only time. */
export async function foresee(drafts: readonly Draft[], workspace: Workspace): Promise<void> {
  const formatting = { ...workspace, commands: rewriter ?? {} };
  const quick = rewriter ? drafts.filter(({ path }) => hasResidentFormatter(path, formatting)) : [];
  const formatted = await formatAll(quick, formatting, { isGuess: true });
  const texts = [...drafts, ...formatted].map(({ path, text }) => [path, text]);
  checkAhead(Object.fromEntries(texts), workspace);
  // The run that proves the guess is remembered too.
  if (formatted.length > 0) await formatAll(quick, formatting);
}
