import { linkSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from './attempt.js';

/** Runs a write, and once more after creating the file's folder. Trying first saves a call on every later write. */
export function inPrivateFolder<Result>(file: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    return write();
  }
}

/** Readers see the old content or the new, never a part. */
export function writePrivate(file: string, content: string | Uint8Array): void {
  publish(file, content, renameSync);
}

/** False when the name is taken. Of parallel callers exactly one wins. */
export function createPrivate(file: string, content: string): boolean {
  try {
    publish(file, content, (draft) => {
      linkSync(draft, file);
      rmSync(draft);
    });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

/** The file gets its name only once it is whole. */
function publish(file: string, content: string | Uint8Array, move: (draft: string, file: string) => void): void {
  // Containers that share a folder can have the same process id.
  const draft = `${file}.${process.pid}-${Math.random().toString(36).slice(2, 8)}.tmp`;
  try {
    // Naming the encoding lets Node write a text in one native call.
    inPrivateFolder(file, () => writeFileSync(draft, content, { encoding: 'utf8', mode: 0o600 }));
    move(draft, file);
  } catch (error) {
    attempt(() => rmSync(draft, { force: true }));
    throw error;
  }
}
