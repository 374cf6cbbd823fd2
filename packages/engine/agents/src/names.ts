export const agentNames = ['claude', 'codex', 'gemini', 'copilot', 'opencode', 'cursor'] as const;

export type AgentName = (typeof agentNames)[number];

/** Relative to the root. Every entry that set-up writes for an agent mentions it. */
export const launcherPath = '.octopus/launcher.cjs';

/** In the `awaited` folder. A POSIX shell has no built-in that removes a folder, so it marks it as used up. */
export const spentMark = '.spent';

export const manifestName = '.octopus.yml';
