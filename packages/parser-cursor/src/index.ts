import { CONTRACT_VERSION, type Parser } from "@tollbook/core/parser";
import { dashboardExport } from "./export.js";
import { priceIds } from "./models.js";
import { reconcile } from "./reconcile.js";
import { stdout } from "./stdout.js";

export const cursor: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "cursor",
  formats: [stdout, dashboardExport],
  advice:
    "Cursor keeps no usable counts on disk. Save `--output-format stream-json` output, or export a CSV from the dashboard's Usage page.",
  // The first holds the login token beside counts that are 0 or patchy.
  credentialFiles: ["state.vscdb", "state.vscdb.backup", "auth.json"],
  reconcile,
  priceIds,
};

export default cursor;
