import type { Figure } from './measure.js';

export interface Row {
  readonly work: string;
  readonly figure: Figure;
  /** Each with the target, where there is one. */
  readonly comparisons: readonly Comparison[];
  readonly maxMegabytes?: number;
}

export interface Comparison {
  readonly text: string;
  readonly met: boolean;
}

export function timesAsLong(ours: Figure, other: Figure, name: string, atMost?: number): Comparison {
  const ratio = ours.ms / other.ms;
  return {
    text: `${ratio.toFixed(2)}× ${name}${atMost ? ` (at most ${atMost})` : ''}`,
    met: ratio <= (atMost ?? ratio),
  };
}

export function timesFaster(ours: Figure, other: Figure, name: string, atLeast?: number): Comparison {
  const ratio = other.ms / ours.ms;
  const target = atLeast ? ` (at least ${atLeast})` : '';
  return { text: `${ratio.toFixed(2)}× the speed of ${name}${target}`, met: ratio >= (atLeast ?? 0) };
}

const fitsMemory = ({ figure, maxMegabytes = Infinity }: Row): boolean => figure.peakMegabytes <= maxMegabytes;

export const meetsTargets = (row: Row): boolean => fitsMemory(row) && row.comparisons.every(({ met }) => met);

export const tableHead = '| Work | Median ms | Ratios | Peak MB |\n|---|---|---|---|';

export function formatRow(row: Row): string {
  const mark = (text: string, met: boolean): string => (met ? text : `${text} **missed**`);
  const memory = `${row.figure.peakMegabytes ? row.figure.peakMegabytes.toFixed(0) : ''}${row.maxMegabytes ? ` (at most ${row.maxMegabytes})` : ''}`;
  const ratios = row.comparisons.map(({ text, met }) => mark(text, met)).join('; ');
  return `| ${row.work} | ${row.figure.ms.toFixed(1)} | ${ratios} | ${mark(memory, fitsMemory(row))} |`;
}
