import type { Command, Context } from '@octopus/core';
import type { RuleId } from './rules.js';

export interface Options {
  readonly disposable: readonly string[];
  readonly rules: Readonly<Record<RuleId, boolean>>;
  readonly deny: readonly string[];
  readonly bypass: boolean;
}

/** What a check knows besides its command. One per script. */
export interface Case {
  readonly context: Context<Options>;
  /** Files that earlier commands downloaded. */
  readonly downloads: Set<string>;
  /** Commands known to pass no download on, so that a long pipeline is followed only once. */
  readonly local: Set<Command>;
  /** Whether the latest `find` matches only caches and temporary files. */
  findsCaches: boolean;
  /** Whether the latest Redis client lists every key. */
  listsEveryKey: boolean;
  /** The first rule that these commands break. */
  judge(commands: readonly Command[]): Promise<RuleId | undefined>;
}

/** The rule that a command breaks, if any. */
export type Broken = RuleId | false | undefined;

/** Answers at once, unless it has to ask git or load a parser. */
export type Check = (command: Command, current: Case) => Broken | Promise<Broken>;

/** Long tables have `__proto__: null`, with which V8 builds them several times faster. */
export type Checks = Readonly<Record<string, Check | null>>;
