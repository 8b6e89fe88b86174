import { CONTRACT_VERSION, type Parser } from "@tollbook/core/parser";
import { foldersOfPlaces, usualPlaces } from "./places.js";
import { reconcile } from "./reconcile.js";
import { stdout } from "./stdout.js";
import { telemetry } from "./telemetry.js";
import { titleOf } from "./title.js";
import { transcript } from "./transcript.js";

export { windowMinutesOf } from "./windows.js";

export const claude: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "claude",
  revision: 3,
  formats: [transcript, stdout, telemetry],
  usualPlaces,
  foldersOfPlaces,
  advice:
    "Claude Code deletes transcripts after 30 days by default; the default ledger keeps the usage that tollbook has seen.",
  credentialFiles: [".credentials.json", ".claude.json"],
  // The last two hold sums of what the transcripts hold, and would be reported as unread.
  passOver: /\.jsonl\.(?:superseded-|compact\.tmp\.)[^/]*$|\/\.claude\.json\.backup[^/]*$|(?:^|\/)stats-cache\.json$/,
  // A run that was killed before its first response may still be in a transcript.
  rules: { runs: { unfinished: "lower-bound" } },
  reportedCost: "global-list-price",
  reconcile,
  noteSchema: async () => (await import("./note-schema.js")).noteSchema,
  titleOf,
};

export default claude;
