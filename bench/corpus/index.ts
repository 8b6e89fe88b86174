import { ampThread } from "./amp.js";
import { antigravityConversation } from "./antigravity.js";
import { claudeStdout, claudeTranscript } from "./claude.js";
import { clineSession } from "./cline.js";
import { codexRollout, codexStdout } from "./codex.js";
import { copilotSession } from "./copilot.js";
import { cursorRows } from "./cursor.js";
import { droidSession } from "./droid.js";
import { geminiChat } from "./gemini.js";
import type { Home, SessionWriter } from "./home.js";
import { kiloSession } from "./kilo.js";
import { opencodeSession } from "./opencode.js";
import { otlpSession, SENDERS } from "./otlp.js";
import { piSession } from "./pi.js";
import { qwenSession } from "./qwen.js";

export const WRITERS = {
  claude: claudeTranscript,
  claudeStdout,
  claudeOtlp: otlpSession(SENDERS.claude),
  codex: codexRollout,
  codexStdout,
  codexOtlp: otlpSession(SENDERS.codex),
  amp: ampThread,
  cursor: cursorRows,
  antigravity: antigravityConversation,
  gemini: geminiChat,
  geminiOtlp: otlpSession(SENDERS.gemini),
  opencode: opencodeSession,
  copilot: copilotSession,
  pi: piSession,
  qwen: qwenSession,
  cline: clineSession,
  kilo: kiloSession,
  droid: droidSession,
} satisfies Record<string, SessionWriter>;

/** Adds sessions of log-normal length, from writers picked at random, until the home has so many bytes or requests. */
export function fill(
  home: Home,
  writers: readonly SessionWriter[],
  until: { bytes?: number; requests?: number },
): Home {
  const { bytes = Number.POSITIVE_INFINITY, requests = Number.POSITIVE_INFINITY } = until;
  while (home.bytes < bytes && home.requests < requests) {
    // No one session is more than a small part of the whole.
    const longest = Math.min(4000, bytes / 100_000, requests - home.requests);
    home.random.pick(writers)(home, Math.ceil(Math.min(longest, home.random.logNormal(35, 1.25))));
  }
  return home;
}
