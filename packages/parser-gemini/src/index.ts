import { join } from "node:path";
import { CONTRACT_VERSION, type Parser } from "@tollbook/core/parser";
import { chat } from "./chat.js";
import { priceIds } from "./models.js";
import { resultFile } from "./result-file.js";
import { jsonStdout, streamStdout } from "./stdout.js";
import { telemetry } from "./telemetry.js";
import { titleOf } from "./title.js";
import { asStreamed } from "./usage.js";

export const gemini: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "gemini",
  revision: 2,
  formats: [chat, streamStdout, jsonStdout, resultFile, telemetry],
  // The second is where the macOS sandbox keeps them.
  usualPlaces: ({ home, variables }) =>
    [".gemini", ".cache/.gemini"].map((folder) => join(variables.GEMINI_CLI_HOME || home, folder, "tmp")),
  advice:
    "Gemini CLI deletes chats after 30 days by default; the default ledger keeps the usage that tollbook has seen.",
  credentialFiles: ["oauth_creds.json", "mcp-oauth-tokens.json", "google_accounts.json", ".env"],
  passOver: /\.jsonl?\.(?:unreadable|tmp)-\d+$|\.gemini\/tmp\/[^/]+\/(?!chats(?:\/|$))/,
  rules: {
    sources: [chat.name, telemetry.name],
    // Events have no id, and may name another model than the chat does.
    pairs: [{ source: telemetry.name, same: ["root", "input", "cacheRead", "output"] }],
    laterCopyStands: true,
    forkCopies: "same-id",
    countSubagents: [streamStdout.name, jsonStdout.name],
    totals: {
      includeSubagents: true,
      asCounted: (request, { source }) => (source === streamStdout.name ? asStreamed(request) : request),
    },
    runs: {
      unfinished: "lower-bound",
      coveredBy: { [chat.name]: [streamStdout.name, jsonStdout.name] },
      expectCounts: [chat.name],
    },
  },
  priceIds,
  noteSchema: async () => (await import("./note-schema.js")).noteSchema,
  titleOf,
};

export default gemini;
