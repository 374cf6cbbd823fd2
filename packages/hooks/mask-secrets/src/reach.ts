import { existsSync } from 'node:fs';
import { type Command, showsOnlyNames, type ToolEvent } from '@octopus/core';

export const showsNothing = ({ commands }: ToolEvent): boolean => commands.length > 0 && commands.every(showsOnlyNames);

const secretName =
  /(?:[./=]env|\.vars|\.(?:pem|key|p8|tfvars|npmrc|netrc|pypirc|pgpass)\b|\bid_[red]|secret|credential|passw)/i;
const settingsName = /(?<!package|tsconfig|-lock)\.(?:json|ya?ml|toml|ini|conf|cfg|properties|log)$/;
const secretVariable = /\$(?:\{|env:)?\w*(?:KEY|TOKEN|SECRET|PASS|PWD|SENHA|AUTH|CRED|DSN|UR[IL])/i;

export const listsEnvironment = ({ name, args }: Command): boolean =>
  name === 'env' || name === 'printenv' || (/^(?:set|export|declare)$/.test(name) && args.every((arg) => arg === '-p'));

/** A quick guess by names alone, which spares most calls a look at their files. */
export function mayReadSecret({ script, commands, effects }: ToolEvent): boolean {
  if (secretName.test(script) || secretVariable.test(script) || commands.some(listsEnvironment)) return true;
  const reads = effects.filter(({ kind }) => kind === 'read');
  // One command on one file does not both print and fail.
  if (commands.length === 1 && reads.length <= 1) return false;
  return reads.some(
    ({ path }) => settingsName.test(path) || secretName.test(path.slice(-30)) || existsSync(`${path}/.env`),
  );
}
