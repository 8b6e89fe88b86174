import { dirname, join } from "node:path";
import { CONTRACT_VERSION, type Parser, text } from "@tollbook/core/parser";
import { settings } from "./settings.js";
import { stdout } from "./stdout.js";
import { transcript } from "./transcript.js";

export const droid: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "droid",
  formats: [settings, transcript, stdout],
  usualPlaces: ({ home, variables }) => [join(variables.FACTORY_HOME_OVERRIDE || home, ".factory", "sessions")],
  credentialFiles: [
    // It holds custom models' keys. A session's settings have the session's id before this name.
    "settings.json",
    ...["json", "encrypted", "v2.file", "v2.key", "v2.keyring", "v2.loginkeychain"].map((ending) => `auth.${ending}`),
    "mcp-oauth.v2.file",
    "mcp-oauth.v2.key",
  ],
  // Secrets under names that vary. Outside this folder, such a name may be a log's or a job's.
  passOver: /(?:^|\/)\.factory\/(?:auth\.|mcp-oauth|settings\.)[^/]*$/,
  rules: {
    runs: {
      idsPerFile: true,
      coveredBy: { [stdout.name]: [settings.name], [transcript.name]: [settings.name, stdout.name] },
      expectCounts: [stdout.name],
    },
  },
  priceIds: (model) => (model.endsWith("-fast") ? [{ id: model.slice(0, -"-fast".length), serviceTier: "fast" }] : []),
  async titleOf(session, path, search) {
    const lines = await search(join(dirname(path), `${session}.jsonl`), '"session_start"');
    return text(lines.find(({ id }) => id === session)?.title);
  },
};

export default droid;
