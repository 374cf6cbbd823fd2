import { closeSync, fstatSync, openSync, readSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '@octopus/files';
import type { Environment } from './client.js';

export interface Start {
  readonly file: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly inherited: Environment;
  /** Set on top of those; undefined removes one. */
  readonly own: Environment;
  readonly timeout: number;
}

interface Bindings {
  spawn_sync: { spawn(options: object): { status: number | null; output: readonly (Buffer | null)[] | null } };
  process_wrap: { Process: new () => Child };
}

interface Child {
  onexit(code: number, signal: string): void;
  /** Gives an error's number, or 0. */
  spawn(options: object): number;
  kill(signal: number): void;
  close(): void;
}

/**
 * `node:child_process` loads Node's streams and sockets: 5 ms before and again after each call that may write. The
 * bindings beneath it are no public API, so they are used only in the versions that our tests run.
 */
function binding<Name extends keyof Bindings>(name: Name): Bindings[Name] | undefined {
  if (!/^2[024]\./.test(process.versions.node) || process.platform === 'win32') return undefined;
  return attempt(() => (process as unknown as { binding(name: Name): Bindings[Name] }).binding(name));
}

const optionsOf = ({ file, args, cwd, inherited, own }: Start): object => ({
  file,
  args: [file, ...args],
  cwd,
  envPairs: Object.entries({ ...inherited, ...own }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${value}`,
  ),
});

const nothing = { type: 'ignore' };

/** What a program prints, or undefined when it fails. */
export function outputOf(start: Start, input?: string): Buffer | undefined {
  const { file, args, cwd, inherited, own, timeout } = start;
  const env = { ...inherited, ...own };
  const fed = input === undefined ? nothing : { type: 'pipe', readable: true, input: Buffer.from(input) };
  const stdio = [fed, { type: 'pipe', writable: true }, nothing];
  const options = { cwd, env, timeout, input, maxBuffer: Number.POSITIVE_INFINITY, windowsHide: true };
  const { status, output } =
    binding('spawn_sync')?.spawn({ ...optionsOf(start), timeout, stdio }) ??
    (require('node:child_process') as typeof import('node:child_process')).spawnSync(file, args, options);
  return status === 0 ? (output?.[1] ?? undefined) : undefined;
}

/** The same while other work goes on, by way of a nameless file in `folder`. Undefined also where that cannot be done. */
export async function outputLater(start: Start, folder: string): Promise<Buffer | undefined> {
  const wrap = binding('process_wrap');
  const path = join(folder, `output-${process.pid}-${Math.random()}`);
  const fd = wrap && attempt(() => openSync(path, 'wx+', 0o600));
  if (!wrap || fd === undefined) return undefined;
  const child = new wrap.Process();
  let timer: NodeJS.Timeout | undefined;
  try {
    unlinkSync(path);
    const succeeded = await new Promise((resolve) => {
      child.onexit = (code, signal) => resolve(code === 0 && !signal);
      if (child.spawn({ ...optionsOf(start), stdio: [nothing, { type: 'fd', fd }, nothing] }) !== 0) resolve(false);
      // Only now, since a process's first timer takes half a millisecond.
      timer = setTimeout(() => child.kill(9), start.timeout);
    });
    const output = Buffer.allocUnsafe(fstatSync(fd).size);
    return succeeded && readSync(fd, output, 0, output.length, 0) === output.length ? output : undefined;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
    child.close();
    closeSync(fd);
  }
}
