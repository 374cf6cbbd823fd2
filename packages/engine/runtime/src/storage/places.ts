import { join, resolve, sep } from 'node:path';
import { manifestName } from '@octopus/agents/names';
import { realPath } from '@octopus/core';
import { memoize } from '../memoize.js';
import type { Plan } from '../plan/plan.js';

export { manifestName };

/** Where the bash Octopus lets a project replace its hooks. */
export const overridesPath = '.octopus/hooks/hooks.local.json';

/** `join` for a normalized folder and a plain name. `join` itself is slow in code that runs only once. */
export const inside = (folder: string, name: string): string => folder + sep + name;

export const dataFolder = (home: string): string => resolve(home, '.octopus');
export const storeFolder = (home: string): string => join(dataFolder(home), 'runtime');
export const codeFolder = (home: string): string => join(storeFolder(home), 'code');
export const ownCopyFile = (home: string): string => join(storeFolder(home), 'latest.json');
export const standInFile = (home: string): string => join(storeFolder(home), 'launcher.cjs');
export const conversationsFolder = (home: string): string => inside(dataFolder(home), 'conversations');

export const isPersonalRoot = (home: string, root: string): boolean => realPath(root) === realPath(dataFolder(home));

/** The person's own manifest lies in the data folder, and is not hidden there. */
export const manifestFile = (home: string, root: string): string =>
  join(root, isPersonalRoot(home, root) ? manifestName.slice(1) : manifestName);

/** Mirrors the root's path, so the launcher can find it without hashing. */
export const planFile = (home: string, root: string): string =>
  join(storeFolder(home), 'plans', root.replace(':', ''), 'plan.json');

export const logFolder = (home: string, { keys }: Plan): string =>
  inside(inside(dataFolder(home), 'logs'), keys.repository);
export const cacheFolder = (home: string, { keys }: Pick<Plan, 'keys'>): string =>
  join(home, '.octopus', 'cache', keys.checkout);

/** Remembered, since a pattern is compiled anew on its second use. */
export const conversationFolder = memoize((home: string, id: string): string =>
  inside(conversationsFolder(home), id.slice(0, 200).replace(/[^\w.-]|^\.|^$/g, '_')),
);

/** Exists once the person has run `setup` in this repository. */
export const adoptionFile = (home: string, { keys }: Pick<Plan, 'keys'>): string =>
  join(storeFolder(home), 'adopted', keys.repository);
