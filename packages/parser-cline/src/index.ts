import { dirname, join } from "node:path";
import { CONTRACT_VERSION, isObject, type Parser, text } from "@tollbook/core/parser";
import { stdout } from "./stdout.js";
import { store } from "./store.js";

export const cline: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "cline",
  formats: [store, stdout],
  usualPlaces({ home, variables }) {
    const data = variables.CLINE_DATA_DIR || join(variables.CLINE_DIR || join(home, ".cline"), "data");
    return [variables.CLINE_SESSION_DATA_DIR || join(data, "sessions")];
  },
  advice:
    "Cline's session files omit the reasoning tokens of OpenAI-style APIs. Save `--json` output to count them. Give the path of any `--data-dir`.",
  credentialFiles: ["providers.json", "secrets.json", "cline_mcp_settings.json", "connectors.db"],
  reportedCost: "list-price",
  rules: {
    // With no `sources`, a pair has the larger output, which is stdout's, and the names of the finer time, the store's.
    pairs: [{ source: stdout.name, same: ["input", "cacheRead", "cacheWrite", "visibleOutput", "time"], exact: true }],
    forkCopies: "same-id",
    runs: { unfinished: "lower-bound", expectCounts: [store.name] },
  },
  async titleOf(session, path, search) {
    const manifests = await search(join(dirname(path), `${session}.json`), '"title"');
    const metadata = manifests.find(({ session_id }) => session_id === session)?.metadata;
    return isObject(metadata) ? text(metadata.title) : null;
  },
};

export default cline;
