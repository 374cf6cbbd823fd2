// Written by `octopus setup`; commit it. It finds the Octopus runtime and hands over.
// Usage: node launcher.cjs <agent> <event> | git <hook> [args] | cli [args]
/* eslint-disable */

// Every tool call runs this. `require` and `join` would add a hundredth to it.
/** @type {(name: string) => any} */
const load = (name) => process.getBuiltinModule?.(name) ?? require(name);
/** @type {typeof import('node:fs')} */
const { existsSync, readdirSync, readFileSync, writeSync } = load('node:fs');
/** @type {typeof import('node:path')} */
const { dirname, join } = load('node:path');

const root = dirname(__dirname);
const home = process.env.HOME || process.env.USERPROFILE || require('node:os').homedir();
const store = `${home}/.octopus/runtime`;
const args = process.argv.slice(2);
const plan = readJson(`${store}/plans/${root.replace(':', '')}/plan.json`);

/** @param {string} file */
function readJson(file) {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
}

/** Where Octopus may be installed, best first. */
function* installs() {
  for (let folder = root, last; folder !== last; last = folder, folder = dirname(folder)) {
    yield join(folder, 'node_modules', '@octopus', 'cli', 'dist');
    const unplugged = join(folder, '.yarn', 'unplugged');
    const holders = existsSync(unplugged) ? readdirSync(unplugged).map((name) => join(unplugged, name)) : [];
    for (const holder of [folder, ...holders]) yield join(holder, 'node_modules', 'octopus-hooks', 'dist');
  }
  for (const known of [plan, readJson(join(store, 'latest.json'))])
    if (known?.engine) yield* [known.origin, known.engine];
}

/** @param {string} engine */
function open(engine) {
  try {
    // Node's own loader would spend half a millisecond on resolving a path that is already known.
    const boot = { exports: Object() };
    const source = readFileSync(`${engine}/boot.cjs`, 'utf8');
    new Function('module', 'require', '__dirname', source)(boot, load, engine);
    return boot.exports.open();
  } catch {
    return undefined;
  }
}

function warn() {
  const locks = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };
  const manager = Object.entries(locks).find(([name]) => existsSync(join(root, name)))?.[1] ?? 'npm';
  const isDependency = JSON.stringify(readJson(join(root, 'package.json')) ?? '').includes('octopus');
  const remedy = isDependency ? `\`${manager} install\` in the project` : '`octopus setup` from your Octopus install';
  const message = `Octopus hooks are NOT running: no runtime was found. Run ${remedy}.`;
  writeSync(2, `${message}\n`);
  if (args[0] === 'cli') process.exitCode = 1;
  else if (args[0] === 'copilot') writeSync(1, `${JSON.stringify({ type: 'progress', message })}\n`);
  else if (args[0] === 'cursor') writeSync(1, JSON.stringify({ user_message: message }));
  else if (args[0] === 'opencode') writeSync(1, JSON.stringify({ notice: message }));
  else if (args[0] !== 'git') writeSync(1, JSON.stringify({ systemMessage: message }));
}

let start = plan && open(plan.engine);
if (!start) {
  for (const install of installs()) {
    start = open(install);
    if (start) break;
  }
}
if (start) start({ root, home, args, plan, installs, warn });
else warn();
