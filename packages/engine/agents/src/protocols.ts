import { claudeProtocol } from './claude/protocol.js';
import { codexProtocol } from './codex/protocol.js';
import type { Protocol } from './contract/protocol.js';
import { copilotProtocol } from './copilot/protocol.js';
import { cursorProtocol } from './cursor/protocol.js';
import { geminiProtocol } from './gemini/protocol.js';
import type { AgentName } from './names.js';
import { opencodeProtocol } from './opencode/protocol.js';

export type * from './contract/protocol.js';
export { claudeProtocol, codexProtocol, copilotProtocol, cursorProtocol, geminiProtocol, opencodeProtocol };

export const protocols: Record<AgentName, Protocol> = {
  claude: claudeProtocol,
  codex: codexProtocol,
  gemini: geminiProtocol,
  copilot: copilotProtocol,
  opencode: opencodeProtocol,
  cursor: cursorProtocol,
};
