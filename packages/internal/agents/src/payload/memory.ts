import { closeSync, existsSync, fstatSync, openSync, readFileSync, readvSync } from 'node:fs';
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

/**
 * The whole lines from an offset on, or from the last `most` bytes of a longer rest. Each character of `text` is one
 * byte: a string's methods are ready at once, while each of Buffer's is compiled on its first use.
 */
export function readFrom(
  path: string,
  offset: number,
  most = maxBytes,
): { readonly start: number; readonly text: string } {
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    const start = Math.max(offset > size ? 0 : offset, size - most);
    const buffer = Buffer.allocUnsafeSlow(size - start);
    const text = buffer.toString('latin1', 0, readvSync(file, [buffer], start));
    return { start, text: text.slice(0, text.lastIndexOf('\n') + 1) };
  } finally {
    closeSync(file);
  }
}

/** The transcript's lines that hold `sign`, each given once: how an adapter learns of what no event reports. */
export function newLinesWith(sign: string, transcript: string | undefined, bookmark: string): string[] {
  try {
    if (!transcript) return [];
    const { start, text } = readFrom(transcript, Number(recall(bookmark)) || 0);
    const lines: string[] = [];
    for (let at = text.indexOf(sign); at >= 0; ) {
      const end = text.indexOf('\n', at + sign.length);
      lines.push(Buffer.from(text.slice(text.lastIndexOf('\n', at) + 1, end), 'latin1').toString());
      at = text.indexOf(sign, end);
    }
    if (lines.length === 0 && text.length < rereadBytes) return [];
    return remember(bookmark, String(start + text.length)) ? lines : [];
  } catch {
    return [];
  }
}
