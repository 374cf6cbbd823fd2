import { agentNames } from '@octopus/agents/names';

/** The exports of `entries.ts`. */
export const entryNames: readonly string[] = [...agentNames, 'other'];
