// The module itself, not an import's view of it, since it is patched below.
const fs: typeof import('node:fs') = require('node:fs');

const maxInputMegabytes = 64;

/** Agents may hand over non-blocking pipes. Streams would cope with that, but cost a quarter of Node's start-up. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') return 0;
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** All of standard input, or the error that kept it from being read. */
export function readInput(): string | Error {
  const limit = maxInputMegabytes * 1024 * 1024;
  // Pages of the buffer that are never touched cost nothing.
  let buffer = Buffer.allocUnsafeSlow(64 * 1024);
  let size = 0;
  try {
    for (let count = 1; count > 0; size += count) {
      if (size > limit) return discardRest(buffer);
      if (size === buffer.length) {
        const larger = Buffer.allocUnsafeSlow(limit + 1);
        buffer.copy(larger);
        buffer = larger;
      }
      count = whenReady(() => fs.readvSync(0, [new Uint8Array(buffer.buffer, size)]));
    }
    return buffer.toString(undefined, 0, size);
  } catch (error) {
    return error as Error;
  }
}

/** Lets the agent finish writing, within reason, so that it reads our answer and not a broken pipe. */
function discardRest(scratch: Buffer): Error {
  const until = Date.now() + 2000;
  while (Date.now() < until && whenReady(() => fs.readSync(0, scratch)) > 0);
  return new Error(`it is larger than the limit of ${maxInputMegabytes} MB`);
}

/** The real output and exit, which only the runtime holds. */
export interface Outlet {
  write(descriptor: 1 | 2, text: string): void;
  exit(code: number): never;
}

/**
 * One stray line, or an early exit, makes agents ignore a denial. So hooks get standard error for standard output,
 * and cannot end the process.
 */
export function takeOverProcess(): Outlet {
  const { exit, reallyExit } = process as NodeJS.Process & { reallyExit?: typeof process.exit };
  const { writeSync } = fs;
  Object.defineProperty(process, 'stdout', { configurable: true, get: () => process.stderr });
  for (const name of ['write', 'writeSync', 'writeFileSync'] as const) {
    const write = fs[name] as (...args: unknown[]) => unknown;
    Object.assign(fs, { [name]: (target: unknown, ...rest: unknown[]) => write(target === 1 ? 2 : target, ...rest) });
  }
  process.exit = () => {
    throw new Error('it called process.exit');
  };
  // A hook whose stray callback throws is left to its deadline.
  process.on('uncaughtException', () => {});
  return {
    write(descriptor, text) {
      if (!text) return;
      const bytes = Buffer.from(text);
      for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(descriptor, bytes, done));
    },
    // With no listener to tell, `exit` would only spend 0.2 ms on getting to the same place.
    exit: (code) => ((process.listenerCount('exit') === 0 && reallyExit) || exit).call(process, code),
  };
}
