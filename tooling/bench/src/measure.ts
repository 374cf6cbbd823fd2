import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Sandbox } from '@octopus/e2e';

export interface Process {
  readonly program: string;
  readonly args: readonly string[];
  readonly input?: string;
  /** Untimed work just before this process, such as the edit that it reacts to. */
  before?(): void;
  /** What its output must match, so that a broken contender cannot win. */
  readonly expect?: RegExp;
}

/** Gives the processes of one run, which are timed together. The call itself is not timed. */
export type Contender = (run: number) => readonly Process[];

export interface Figure {
  readonly ms: number;
  /** The largest of the run's Node processes; 0 when there is none, or when the command clears `NODE_OPTIONS`. */
  readonly peakMegabytes: number;
}

const warmUps = 2;

/** As in a terminal. Without them bash looks the user up, and reads its start-up files as it would under sshd. */
const terminal = { SHELL: '/bin/bash', SHLVL: '1' };

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/**
 * Node takes milliseconds to fork, and more as it grows. That would be added to every process, and so pull each ratio
 * towards the ratio of their counts. A small shell starts the process instead, and reports microseconds.
 */
const stopwatch = 'start=${EPOCHREALTIME/[.,]}; "$@" 3>&-; echo $((${EPOCHREALTIME/[.,]} - start)) >&3';

function timeRun(sandbox: Sandbox, processes: readonly Process[], extraEnv: object = {}): number {
  let total = 0;
  for (const { program, args, input = '', before, expect } of processes) {
    before?.();
    const { stdout, stderr, output, error } = spawnSync('bash', ['-c', stopwatch, 'stopwatch', program, ...args], {
      cwd: sandbox.root,
      env: { ...sandbox.env, ...terminal, ...extraEnv },
      input,
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
      maxBuffer: 2 ** 30,
    });
    const printed = `${stdout}${stderr}`;
    if (error || expect?.test(printed) === false) {
      throw new Error(
        `${program} ${args.join(' ')}\nshould match ${expect}, but gave: ${error ?? printed.slice(0, 2000)}`,
      );
    }
    const microseconds = Number(output[3]?.toString());
    if (!(microseconds > 0)) throw new Error('The benchmark needs bash 5 or newer on PATH.');
    total += microseconds / 1000;
  }
  return total;
}

/** A run of its own, since the probe that reports memory would distort the time. */
function peakOf(sandbox: Sandbox, processes: readonly Process[]): number {
  const [probe, report] = [join(sandbox.home, 'peak.cjs'), join(sandbox.home, 'peak.txt')];
  // Linux's maxRSS starts at the size of the parent; VmHWM does not.
  writeFileSync(
    probe,
    `const fs = require('node:fs');
    const peak = () => process.platform === 'linux' ? /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1] : process.resourceUsage().maxRSS;
    process.on('exit', () => fs.appendFileSync(${JSON.stringify(report)}, peak() + ' '));`,
  );
  writeFileSync(report, '0 ');
  timeRun(sandbox, processes, { NODE_OPTIONS: `--require ${JSON.stringify(probe)}` });
  return Math.max(...readFileSync(report, 'utf8').split(' ').map(Number)) / 1024;
}

/** Scales each round to the machine's usual pace, since a shared host can slow by half from one second to the next. */
function atUsualPace(series: readonly (readonly number[])[]): number[][] {
  // A peer that is not installed takes no time.
  const present = series.filter((times) => times.every((ms) => ms > 0));
  const paces = (present[0] ?? []).map((_, round) =>
    present.reduce((product, times) => product * (times[round] ?? Number.NaN) ** (1 / present.length), 1),
  );
  const usual = median(paces);
  return series.map((times) => times.map((ms, round) => (ms * usual) / (paces[round] ?? Number.NaN)));
}

/** Runs the contenders in turn, in a new order each round, and gives each one's median. */
export function race<Name extends string>(
  sandbox: Sandbox,
  rounds: number,
  contenders: Readonly<Record<Name, Contender>>,
): Record<Name, Figure> {
  const field = Object.entries<Contender>(contenders).map(([name, plan]) => ({ name, plan, times: [] as number[] }));
  for (let round = 0; round < warmUps + rounds; round++) {
    const order = field.map((each) => ({ each, rank: Math.random() })).sort((a, b) => a.rank - b.rank);
    for (const { each } of order) each.times.push(timeRun(sandbox, each.plan(round)));
  }
  const steady = atUsualPace(field.map(({ times }) => times.slice(warmUps)));
  const figures = field.map(({ name, plan }, index) => [
    name,
    { ms: median(steady[index] ?? []), peakMegabytes: peakOf(sandbox, plan(warmUps + rounds)) },
  ]);
  return Object.fromEntries(figures);
}
