import type { Launch } from '../contract/wiring.js';
import { launcherPath, manifestName, spentMark } from '../names.js';
import { homePaths, offReasons, offWarning } from './launch-names.js';

// Gemini CLI pastes values over `$NAME` and `${NAME}` in its settings. It leaves `${NAME-}` to the shell.
export const inHome = (path: string): string => `"\${HOME-}/${path}"`;

const readNodePath = `{ read -r n <${inHome(homePaths.node)}; } 2>/dev/null`;

// Without `-N`, which dash and zsh lack, a shell reads a byte at a time: 1 ms for each kilobyte.
const drain = 'read -r -N 99999999 w 2>/dev/null || read -r w';

// V8 starts four helper threads, which a short call never uses. That takes a hundredth of Node's start.
const oneHelper = '--v8-pool-size=1';

const inProject = [
  `until [ -f "$d/${launcherPath}" ] || [ "$d" = "\${d%/*}" ]; do [ -f "$d/${manifestName}" ] && w="${offReasons.launcher}"; d=\${d%/*}; done`,
  `f=$d/${launcherPath}`,
  `[ -f "$f" ] || f=${inHome(homePaths.standIn)}`,
  'n=node',
  `command -v node >/dev/null || ${readNodePath}`,
];

// A version manager's `node` obeys files in the folder that it starts in, so the person's own Node comes first.
const forPerson = [
  `f=${inHome(homePaths.launcher)}`,
  `w="${offReasons.personalLauncher}"`,
  'unset NODE_OPTIONS',
  `${readNodePath} && [ -x "$n" ] || n=node`,
];

/**
 * Uses built-ins alone, so Node waits for no other program. `$f` is the launcher, `$n` is Node, and `$w` says why neither ran.
 * Where Node does not start, the payload is still read, since agents take a broken pipe for a failed hook.
 */
export function shCommand(launch: Launch): string {
  const { agent, event, personal, gated, skip, held, warning, silence, fromCwd } = launch;
  const run = [
    ...(personal ? forPerson : inProject),
    `[ -f "$f" ] && w="${personal ? offReasons.personalNode : offReasons.node}" && command -v "$n" >/dev/null && exec "$n" ${oneHelper} "$f" ${agent} ${event}`,
  ].join('; ');
  const awaited = inHome(homePaths.awaited);
  const spent = inHome(`${homePaths.awaited}/${spentMark}`);
  const idle = [
    // zsh, which Codex and Cursor use on macOS, stops at a pattern that matches nothing.
    '[ -z "${ZSH_VERSION-}" ] || setopt nonomatch',
    `set -- ${[`${awaited}/*`, held].filter(Boolean).join(' ')}`,
    `[ ! -e "$1" ]${held ? ' && [ ! -e "$2" ]' : ''} && [ ! -e ${spent} ] && true 2>/dev/null >${spent} && { ${drain}`,
    ...(silence ? [`echo ${JSON.stringify(silence)}`] : []),
    'exit 0; }',
    // The runtime may have left work in the file, to be done while Node starts.
    '[ -s "$1" ] && { export OCTOPUS_EARLY=$$; /bin/sh "$1" $$ >/dev/null 2>&1 & }',
  ];
  const reasonsToSkip = [skip, held && !gated && '[ ! -e "$1" ]'].filter(Boolean);
  const attempt = gated ? [...idle, run].join('; ') : run;
  return [
    'w=',
    !personal && `d=${fromCwd ? '${PWD-}' : '${CLAUDE_PROJECT_DIR:-$PWD}'}`,
    held && !gated && `set -- ${held}`,
    reasonsToSkip.length > 0 ? `${reasonsToSkip.join(' || ')} || { ${attempt}; }` : attempt,
    'cat >/dev/null 2>&1',
    silence && `[ -n "$w" ] || echo ${JSON.stringify(silence)}`,
    warning ? `[ -z "$w" ] || echo ${JSON.stringify(JSON.stringify(warning(offWarning('$w'))))}` : 'exit 0',
  ]
    .filter(Boolean)
    .join('; ');
}
