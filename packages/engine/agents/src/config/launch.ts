import type { Launch } from '../contract/wiring.js';
import { powershellCommand } from './launch-powershell.js';
import { shCommand } from './launch-sh.js';

/** Longer than the runtime's own deadline, since agents let a timed-out call through. */
export const timeoutSeconds = 60;

/** The form of a warning in Claude Code, Codex and Gemini CLI. */
export const systemMessage = (message: string): object => ({ systemMessage: message });

/**
 * One text that is both a POSIX and a PowerShell command, for the agents that have one field for every system.
 * Only sh takes `\'` for an escaped quote, so each shell sees the other's half as a string. Neither half may hold a `'`.
 *
 * Cursor may put the payload into the command: as a heredoc after it, which the function `o` takes as its input, or on
 * Windows as a pipe before it, which `set p` stores.
 *
 * Codex ties trust to this text: changing it makes every user approve the hooks again.
 */
export function launchCommand(launch: Launch): string {
  const mayRunInCursor = launch.agent === 'cursor' || launch.agent === 'claude';
  // The function costs bash a two-hundredth of Node's start, before and after each call.
  const sh = mayRunInCursor ? `o() { ${shCommand(launch)}; }; o` : `${shCommand(launch)}; :`;
  return `set p; set q \\'; ${sh} '; ${powershellCommand(launch)}; '\\'`;
}

/** The commands of release 1.0 are POSIX alone. */
export const isPosixOnly = (command: string): boolean => /^d=\S+; until /.test(command);
