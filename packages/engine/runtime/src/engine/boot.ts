import { sep } from 'node:path';
import type { Entry } from './entries.js';
import { entryNames } from './entry-names.js';
import { createLoader } from './loader.js';
import type { Launch } from './main.js';

/** The launcher's way in. It throws when this copy is damaged, and the launcher then tries the next. */
export function open(): (launch: Launch) => Promise<void> {
  const [, , caller = '', event] = process.argv;
  const name = entryNames.includes(caller) ? caller : 'other';
  const loader = createLoader(require, `${caller}-${event}`);
  const start = loader.load<Record<string, Entry>>(`${__dirname}${sep}main-${name}.cjs`)[name] as Entry;
  return (launch) => start(launch, loader);
}
