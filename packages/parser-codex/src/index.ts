import { join } from "node:path";
import { CONTRACT_VERSION, type Parser } from "@tollbook/core/parser";
import { appServer } from "./app-server.js";
import { oldStdout } from "./old-stdout.js";
import { oldestRollout } from "./oldest-rollout.js";
import { rollout } from "./rollout.js";
import { stdout } from "./stdout.js";
import { telemetry } from "./telemetry.js";
import { LAST_RESPONSE, TAIL } from "./thread.js";
import { titleOf } from "./title.js";

export const codex: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "codex",
  revision: 2,
  formats: [rollout, stdout, oldStdout, oldestRollout, appServer, telemetry],
  usualPlaces: ({ home, variables }) =>
    ["sessions", "archived_sessions"].map((folder) => join(variables.CODEX_HOME || join(home, ".codex"), folder)),
  advice: "`codex exec --ephemeral` writes no rollout; save its `--json` output instead.",
  credentialFiles: ["auth.json"],
  staysBelowLongContext: true,
  rules: {
    sources: [rollout.name, TAIL, appServer.name, telemetry.name],
    // A rollout's records go by the response's id, which neither the app server nor telemetry sends.
    pairs: [appServer, telemetry].map(({ name }) => ({
      source: name,
      same: ["session", "input", "cacheRead", "cacheWrite", "output"],
    })),
    totals: {
      searchesPerReading: true,
      // Stdout's total holds the tokens of turns that the app server ran, but not their searches.
      asCounted: (request) => (request.source === appServer.name ? { ...request, webSearches: 0 } : request),
    },
    runs: {
      idsPerFile: true,
      coveredBy: {
        [rollout.name]: [rollout.name, TAIL, stdout.name, telemetry.name],
        [appServer.name]: [rollout.name],
      },
      endedByLaterUsage: [LAST_RESPONSE],
    },
  },
  titleOf,
};

export default codex;
