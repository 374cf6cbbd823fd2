import { closeSync, existsSync, openSync, readFileSync, readvSync, statSync } from 'node:fs';
import { attempt, writePrivate } from '@octopus/files';

// What an adapter remembers is a convenience, so a fault here never costs a guard its answer.

export const recall = (path: string): string => (existsSync(path) && attempt(() => readFileSync(path, 'utf8'))) || '';

export function remember(path: string, text: string): boolean {
  try {
    writePrivate(path, text);
    return true;
  } catch {
    return false;
  }
}

/** Reading this much again is cheaper than writing the bookmark. */
const rereadBytes = 32 * 1024;
const maxBytes = 16 * 1024 * 1024;
const newline = 10;

/**
 * The whole lines from an offset on, or from the last `most` bytes of a longer rest, and the offset at which they end.
 * It keeps to methods that are built in or in use anyway, since each of Buffer's is compiled on its first use.
 */
export function readFrom(
  path: string,
  offset: number,
  most = maxBytes,
): { readonly text: string; readonly end: number } {
  const file = openSync(path, 'r');
  try {
    const { size } = statSync(path);
    const start = Math.max(offset > size ? 0 : offset, size - most);
    const buffer = Buffer.allocUnsafeSlow(size - start);
    const length = new Uint8Array(buffer.buffer, 0, readvSync(file, [buffer], start)).lastIndexOf(newline) + 1;
    return { text: buffer.toString(undefined, 0, length), end: start + length };
  } finally {
    closeSync(file);
  }
}

/** The transcript's lines that hold `sign`, each given once: how an adapter learns of what no event reports. */
export function newLinesWith(sign: string, transcript: string | undefined, bookmark: string): string[] {
  try {
    if (!transcript) return [];
    const { text, end } = readFrom(transcript, Number(recall(bookmark)) || 0);
    const lines: string[] = [];
    for (let at = text.indexOf(sign); at >= 0; ) {
      const lineEnd = text.indexOf('\n', at + sign.length);
      lines.push(text.slice(text.lastIndexOf('\n', at) + 1, lineEnd));
      at = text.indexOf(sign, lineEnd);
    }
    if (lines.length === 0 && text.length < rereadBytes) return [];
    return remember(bookmark, String(end)) ? lines : [];
  } catch {
    return [];
  }
}
