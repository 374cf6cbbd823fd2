import { closeSync, openSync, readvSync, statSync } from 'node:fs';

/**
 * V8 checks neither its cached data nor the source, and crashes on damage to either, which would let the tool call
 * through. So a cache file holds both, and is sealed with this modification time, which any later write undoes.
 */
export const sealSeconds = 1_000_000_000;

export interface Compiled {
  /** The kinds of work whose functions `data` holds, a bit each. */
  readonly trained: number;
  readonly source: string;
  readonly data: Uint8Array;
}

/** Four numbers, which also keeps the data aligned, as V8 wants it. */
const headerBytes = 16;

/**
 * A power cut keeps the seal and loses whole sectors of 512 bytes. A word from each shows that, where a checksum of
 * every byte would cost as much as the cache saves.
 */
function sampleOf(buffer: ArrayBufferLike, size: number): number {
  const words = new Int32Array(buffer, 0, size >> 2);
  let sample = words[words.length - 1] ?? 0;
  for (let at = 4; at < words.length; at += 128) sample = (sample + (words[at] ?? 0)) | 0;
  return sample;
}

export function encodeCache({ trained, source, data }: Compiled): Uint8Array {
  const text = Buffer.from(source);
  const file = new Uint8Array(Buffer.concat([new Uint8Array(headerBytes), data, text]));
  new Int32Array(file.buffer, 0, 4).set([trained, data.length, text.length, sampleOf(file.buffer, file.length)]);
  return file;
}

let bytes: Buffer | undefined;

/**
 * Each Node function and each page of memory costs time on its first use. So this uses few functions, and one buffer:
 * `data` lasts only until the next call.
 */
export function readCache(file: string): Compiled | undefined {
  try {
    const { size, mtimeMs } = statSync(file);
    if (mtimeMs !== sealSeconds * 1000) return undefined;
    if (!bytes || bytes.length < size) bytes = Buffer.allocUnsafeSlow(size);
    const descriptor = openSync(file, 'r');
    const count = readvSync(descriptor, [bytes]);
    closeSync(descriptor);
    const [trained = 0, dataBytes = 0, textBytes = 0, sample] = new Int32Array(bytes.buffer, 0, 4);
    if (count !== headerBytes + dataBytes + textBytes || sample !== sampleOf(bytes.buffer, count)) return undefined;
    const data = new Uint8Array(bytes.buffer, headerBytes, dataBytes);
    return { trained, data, source: bytes.toString(undefined, headerBytes + dataBytes, count) };
  } catch {
    return undefined;
  }
}
