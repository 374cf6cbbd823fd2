import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { type AgentName, agentNames } from '@octopus/agents/names';
import { type Sample, samplers } from '@octopus/agents/samplers';
import { wirings } from '@octopus/agents/wirings';
import { createSandbox, type Sandbox, toolOf } from '@octopus/e2e';
import { type Contender, type Process, race } from '../measure.js';
import { type Row, timesAsLong, timesFaster } from '../row.js';
import { emptyNode, hookCall, inProject, inShellOf, node, peers, silent, times } from '../stage.js';

const script = 'git status --short && ls src';
const finished = { phase: 'post-tool-use', output: 'src/cart.ts' } as const;

interface Entry {
  readonly matcher?: string;
  readonly command?: string;
  readonly bash?: string;
  readonly hooks?: readonly Entry[];
}

/** The commands that a settings file starts for a sample of a shell call. */
function started(settings: string, agent: AgentName, sample: Sample | undefined): Process[] {
  if (!sample) return [];
  const entries: Entry[] = JSON.parse(settings).hooks[sample.event] ?? [];
  const tool = toolOf(sample) ?? '';
  return entries
    .filter(({ matcher = '.*' }) => new RegExp(`^(?:${matcher})$`).test(tool))
    .flatMap((entry) => entry.hooks ?? entry)
    .map(({ command, bash }) => ({
      ...inShellOf(agent, command ?? bash ?? ''),
      input: JSON.stringify(sample.payload),
      expect: silent,
    }));
}

/** OpenCode's plugin makes its after-call test itself. */
function afterShell(sandbox: Sandbox, agent: AgentName, shell: string): Process[] {
  const path = wirings[agent].files.find((file) => file.path.endsWith('.json'))?.path;
  const sample = samplers[agent].sample({ shell, ...finished }, { cwd: sandbox.root, conversation: agent });
  return path ? started(sandbox.read(path), agent, sample) : [];
}

const transcriptLine = `${JSON.stringify({ content: 'just some words '.repeat(256) })}\n`;

/** All that the agent waits for around one shell call. Its transcript grows, since some adapters read what is new. */
function shellCall(sandbox: Sandbox, agent: AgentName, shell: string): Contender {
  const transcript = join(sandbox.home, `${agent}.jsonl`);
  const before = (): void => appendFileSync(transcript, transcriptLine);
  const calls = [
    { ...hookCall(sandbox, { shell }, { agent, transcript }), before, expect: silent },
    ...afterShell(sandbox, agent, shell),
  ];
  return () => calls;
}

export async function* shell(): AsyncIterable<Row> {
  const safetyNet = join(await peers(), 'cc-safety-net/dist/bin/cc-safety-net.js');
  const others = agentNames.filter((agent) => agent !== 'claude');
  yield* await inProject({ '.octopus.yml': `agents: [${agentNames}]\nhooks: true\n` }, (sandbox): Row[] => {
    const { input } = hookCall(sandbox, { shell: script });
    const heredoc = (megabytes: number): string =>
      `cat > notes.txt <<'END'\n${'just some words\n'.repeat(megabytes * 65_536)}END`;
    const byAgent = Object.fromEntries(agentNames.map((agent) => [agent, shellCall(sandbox, agent, script)]));
    const figures = race(sandbox, 100, {
      ...(byAgent as Record<AgentName, Contender>),
      empty: emptyNode(sandbox),
      peer: () => [{ ...node(safetyNet, 'hook', '--claude-code'), input, expect: silent }],
      quoted: shellCall(sandbox, 'claude', 'ls "src" 2>/dev/null | head -20'),
      expanded: shellCall(sandbox, 'claude', 'ls src/*.ts; echo "$PWD"'),
      showing: shellCall(sandbox, 'claude', 'grep -rn "total" src 2>/dev/null | head -20'),
      long: shellCall(sandbox, 'claude', times(10, () => script).join('\n')),
    });
    const large = race(sandbox, 9, {
      empty: emptyNode(sandbox),
      one: shellCall(sandbox, 'claude', heredoc(1)),
      ten: shellCall(sandbox, 'claude', heredoc(10)),
    });
    const { claude, empty, peer, quoted, expanded, showing, long } = figures;
    return [
      {
        work: 'A harmless shell call',
        figure: claude,
        comparisons: [timesAsLong(claude, empty, 'an empty Node', 1.35), timesFaster(claude, peer, 'cc-safety-net', 2)],
        maxMegabytes: 70,
      },
      ...others.map((agent) => ({
        work: `… in ${wirings[agent].title}`,
        figure: figures[agent],
        comparisons: [timesAsLong(figures[agent], empty, 'an empty Node', 1.35)],
      })),
      {
        work: '… with quotes and a redirect',
        figure: quoted,
        comparisons: [timesAsLong(quoted, empty, 'an empty Node', 1.35)],
      },
      {
        work: '… with a pattern and a variable',
        figure: expanded,
        comparisons: [timesAsLong(expanded, empty, 'an empty Node', 1.35)],
      },
      {
        work: '… that shows files, whose output is searched for secrets',
        figure: showing,
        comparisons: [timesAsLong(showing, empty, 'an empty Node')],
      },
      { work: '… ten times as long', figure: long, comparisons: [timesAsLong(long, empty, 'an empty Node')] },
      {
        work: '… with a 1 MB heredoc',
        figure: large.one,
        comparisons: [timesAsLong(large.one, large.empty, 'an empty Node')],
      },
      {
        work: '… with a 10 MB heredoc',
        figure: large.ten,
        comparisons: [timesAsLong(large.ten, large.empty, 'an empty Node')],
      },
    ];
  });
}

/** The same call in a repository that has no set-up, under `setup --global`. */
export async function* personal(): AsyncIterable<Row> {
  const sandbox = await createSandbox();
  try {
    const settings = join(sandbox.home, '.claude/settings.json');
    sandbox.write({ [settings]: '{}', [join(sandbox.home, 'empty.cjs')]: '' });
    await sandbox.octopus(['setup', '--global']);
    const calls = [{ shell: script }, { shell: script, ...finished }].flatMap((action) =>
      started(
        sandbox.read(settings),
        'claude',
        samplers.claude.sample(action, { cwd: sandbox.root, conversation: 'one' }),
      ),
    );
    if (calls.length !== 2) throw new Error('The personal install did not wire both events.');
    const { ours, empty } = race(sandbox, 100, { ours: () => calls, empty: emptyNode(sandbox) });
    yield {
      work: "A harmless shell call, with a person's own install",
      figure: ours,
      comparisons: [timesAsLong(ours, empty, 'an empty Node', 1.35)],
    };
  } finally {
    sandbox.remove();
  }
}
