import { join } from "node:path";
import { CONTRACT_VERSION, isObject, type Parser, text } from "@tollbook/core/parser";
import { chat } from "./chat.js";
import { UI_TELEMETRY } from "./chat-line.js";
import { stdout } from "./stdout.js";
import { runRecord, usageLedger } from "./usage-files.js";

const RUN_RECORDS = "usage_record.jsonl";

export const qwen: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "qwen",
  formats: [chat, usageLedger, runRecord, stdout],
  usualPlaces({ home, variables: { QWEN_RUNTIME_DIR, QWEN_HOME } }) {
    const own = QWEN_HOME || join(home, ".qwen");
    const places = [QWEN_RUNTIME_DIR || own, QWEN_HOME || QWEN_RUNTIME_DIR || own].flatMap((folder) =>
      ["projects", "usage", RUN_RECORDS].map((name) => join(folder, name)),
    );
    // Run records do not move with the runtime folder.
    return [...new Set([...places, join(own, RUN_RECORDS)])];
  },
  credentialFiles: [
    "oauth_creds.json",
    "subscription_credentials.json",
    "mcp-oauth-tokens.json",
    "oauth-sessions.json",
    "google_accounts.json",
    "settings.json",
    ".env",
  ],
  // `account.json` holds secrets too, but a saved export could have that name, so it is known by its folder.
  passOver: /qwen[^/]*\/account\.json$/i,
  rules: {
    sources: [UI_TELEMETRY, chat.name, usageLedger.name, stdout.name],
    pairs: [
      { same: ["session", "input", "cacheRead", "output"] },
      // Stdout has no count of thoughts, so its output can differ.
      { same: ["session", "input", "cacheRead"], source: stdout.name },
    ],
    countSubagents: [UI_TELEMETRY, usageLedger.name, runRecord.name, stdout.name],
    totals: { wholeSession: [stdout.name] },
    runs: {
      unfinished: "lower-bound",
      idsPerFile: true,
      expectCounts: [chat.name],
      coveredBy: { [chat.name]: [UI_TELEMETRY, usageLedger.name] },
    },
  },
  async titleOf(session, path, search) {
    const own = path.replace(/subagents([\\/])[^\\/]+[\\/][^\\/]+$/, (_, slash) => `chats${slash}${session}.jsonl`);
    const lines = await search(own.replace(/\.telemetry\.json$/, ".jsonl"), '"custom_title"');
    const payload = lines.findLast(
      (line) => line.subtype === "custom_title" && line.sessionId === session,
    )?.systemPayload;
    return isObject(payload) ? text(payload.customTitle) : null;
  },
};

export default qwen;
