// Each becomes a file of its own, `main-<name>.cjs`. Loading all the adapters would add a hundredth to every call.
import {
  claudeProtocol,
  codexProtocol,
  copilotProtocol,
  cursorProtocol,
  geminiProtocol,
  opencodeProtocol,
} from '@octopus/agents/protocols';
import type { Loader } from './loader.js';
import { type Launch, main } from './main.js';

export type Entry = (launch: Launch, loader: Loader) => Promise<void>;

export const claude: Entry = (launch, loader) => main(launch, loader, claudeProtocol);
export const codex: Entry = (launch, loader) => main(launch, loader, codexProtocol);
export const gemini: Entry = (launch, loader) => main(launch, loader, geminiProtocol);
export const copilot: Entry = (launch, loader) => main(launch, loader, copilotProtocol);
export const opencode: Entry = (launch, loader) => main(launch, loader, opencodeProtocol);
export const cursor: Entry = (launch, loader) => main(launch, loader, cursorProtocol);
/** Git's hooks and the command line. */
export const other: Entry = (launch, loader) => main(launch, loader, undefined);
