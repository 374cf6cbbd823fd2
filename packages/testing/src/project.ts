import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { AgentName } from '@octopus/agents/names';
import { protocols } from '@octopus/agents/protocols';
import type { Hook } from '@octopus/core';
import { answer, checkCommit, checkPush, type Host } from '@octopus/runtime/dispatch';
import { execaSync } from 'execa';
import { onTestFinished } from 'vitest';
import type { Action, Files, Outcome } from './action.js';
import { planFor } from './plan.js';
import { sampleOf } from './sample.js';

export interface ProjectSetup {
  // biome-ignore lint/suspicious/noExplicitAny: each hook has options of its own type
  readonly hooks: readonly Hook<any>[];
  /** Written and committed first. */
  readonly files?: Files;
  /** By hook id, as in the manifest. */
  readonly options?: Readonly<Record<string, unknown>>;
  /** Other manifest keys. */
  readonly manifest?: Readonly<Record<string, unknown>>;
  readonly env?: Readonly<Record<string, string>>;
  /** False for a folder that is no repository. */
  readonly git?: boolean;
}

export interface Sender {
  /** `claude` by default. */
  readonly agent?: string;
  readonly conversation?: string;
  /** Relative to the root. */
  readonly cwd?: string;
  readonly transcript?: string;
}

export interface TestProject {
  readonly root: string;
  readonly home: string;
  write(files: Files): void;
  read(path: string): string;
  git(...args: string[]): string;
  /** Throws when the agent has no such event. */
  send(action: Action, sender?: Sender): Promise<Outcome>;
  /** Sends a payload exactly as an agent wrote it. */
  sendPayload(payload: Readonly<Record<string, unknown>>, agent?: string): Promise<Outcome>;
  preCommit(): Promise<Outcome>;
  /** `refLines` as git gives them to a pre-push hook. */
  prePush(refLines: string, remote?: string): Promise<Outcome>;
}

function scratchEnv(home: string): Record<string, string | undefined> {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(?:GIT|OCTOPUS|CLAUDE|COPILOT|CURSOR|XDG)/.test(name),
  );
  const identity = ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'Test'],
    [`GIT_${role}_EMAIL`, 'test@example.invalid'],
  ]);
  return {
    ...Object.fromEntries([...inherited, ...identity]),
    HOME: home,
    USERPROFILE: home,
    GIT_CONFIG_NOSYSTEM: '1',
  };
}

/** A scratch repository and home folder behind the real dispatcher. Call it in a test, which removes them as it ends. */
export function createProject(setup: ProjectSetup): TestProject {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'octopus-test-')));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
  const [root, home] = [join(scratch, 'project'), join(scratch, 'home')];
  for (const folder of [root, home]) mkdirSync(folder);
  const host: Host = {
    plan: planFor(root, setup.hooks, { ...setup.manifest, options: setup.options }),
    home,
    env: { ...scratchEnv(home), ...setup.env },
    load: ({ id }) => setup.hooks.find((hook) => hook.id === id) as Hook,
  };

  const deliver = (agent: string, event: string | undefined, payload: object): Promise<Outcome> =>
    answer(host, { agent, event, protocol: protocols[agent as AgentName] }, JSON.stringify(payload));

  const project: TestProject = {
    root,
    home,
    write(files) {
      for (const [name, content] of Object.entries(files)) {
        const path = resolve(root, name);
        mkdirSync(dirname(path), { recursive: true });
        if (content === null) rmSync(path, { force: true });
        else writeFileSync(path, content);
      }
    },
    read: (path) => readFileSync(resolve(root, path), 'utf8'),
    git: (...args) => execaSync('git', args, { cwd: root, env: host.env, extendEnv: false }).stdout,
    async send(action, sender = {}) {
      const { agent = 'claude', conversation = 'test', cwd = '.', transcript } = sender;
      const folder = resolve(root, cwd);
      if ('changes' in action && action.changes) {
        await project.send({ ...action, phase: 'pre-tool-use', changes: undefined }, sender);
        project.write(action.changes);
      }
      const original = action.phase === 'post-tool-use' ? carryOut(action, project, folder) : undefined;
      const sample = sampleOf(agent, action, { cwd: folder, conversation, transcript, original });
      if (!sample) throw new Error(`${agent} has no event for ${JSON.stringify(action)}`);
      return deliver(agent, sample.event, sample.payload);
    },
    sendPayload: (payload, agent = 'claude') => deliver(agent, payload.hook_event_name as string | undefined, payload),
    preCommit: async () => ({ verdicts: await checkCommit(host), stdout: '' }),
    prePush: async (refLines, remote = 'origin') => ({ verdicts: await checkPush(host, remote, refLines), stdout: '' }),
  };

  project.write(setup.files ?? {});
  if (setup.git !== false) {
    project.git('init', '-q', '-b', 'main', '--template=');
    project.git('add', '-A');
    project.git('commit', '-q', '--allow-empty', '-m', 'Start');
  }
  return project;
}

/** Makes the change that a finished tool made, and returns the file's earlier text. */
function carryOut(action: Action, project: TestProject, cwd: string): string | undefined {
  if (!('write' in action || 'edit' in action)) return undefined;
  const path = resolve(cwd, 'write' in action ? action.write.path : action.edit.path);
  const original = existsSync(path) ? project.read(path) : undefined;
  if ('edit' in action && !original?.includes(action.edit.old))
    throw new Error(`${path} does not hold the text to replace`);
  const content = 'write' in action ? action.write.content : original?.replace(action.edit.old, () => action.edit.new);
  project.write({ [path]: content ?? '' });
  return original;
}
