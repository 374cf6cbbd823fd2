import { chmodSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { entryNames } from '../../../packages/engine/runtime/src/engine/entry-names.js';
import { bundle } from './bundle.js';
import { buildLinkedHook } from './linked-hook.js';

export const workspace = fileURLToPath(new URL('../../..', import.meta.url));
const inPackages = (...path: string[]): string => join(workspace, 'packages', ...path);

export const buildOfficialHook = (folder: string, outdir: string): Promise<void> =>
  buildLinkedHook(join(folder, 'src', 'index.ts'), folder, outdir);

/** The `octopus` command, and the engine that it copies to `~/.octopus`. */
async function bundleCli(outdir: string): Promise<void> {
  const runtime = inPackages('engine', 'runtime', 'src');
  const entries = {
    boot: join(runtime, 'engine', 'boot.ts#open'),
    ...Object.fromEntries(entryNames.map((name) => [`main-${name}`, join(runtime, 'engine', `entries.ts#${name}`)])),
    link: join(runtime, 'plan', 'link.ts'),
    core: inPackages('core', 'src', 'index.ts'),
    octopus: inPackages('cli', 'src', 'octopus.ts'),
  };
  await bundle(entries, outdir);
  chmodSync(join(outdir, 'octopus.cjs'), 0o755);
}

export async function buildCli(outdir: string): Promise<void> {
  rmSync(outdir, { recursive: true, force: true });
  await bundleCli(outdir);
}

/** The command with every hook built in: what an install from git gets. */
export async function buildAllInOne(outdir: string): Promise<void> {
  rmSync(outdir, { recursive: true, force: true });
  const ids = readdirSync(inPackages('hooks')).filter((id) => existsSync(inPackages('hooks', id, 'src', 'index.ts')));
  await Promise.all(ids.map((id) => buildOfficialHook(inPackages('hooks', id), join(outdir, 'hooks', id))));
  writeFileSync(join(outdir, 'hooks.json'), JSON.stringify(ids));
  // Last, so that a project which runs from this folder never links against half of the hooks.
  await bundleCli(outdir);
}
