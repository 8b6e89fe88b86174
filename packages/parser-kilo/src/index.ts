import { CONTRACT_VERSION, type Parser } from "@tollbook/core/parser";
import { placesOf, readingOf } from "@tollbook/parser-opencode";
import { KILO } from "./dialect.js";

export const kilo: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "kilo",
  ...readingOf(KILO),
  ...placesOf("kilo", "KILO_DB"),
  credentialFiles: ["auth.json", "mcp-auth.json"],
  // These files hold keys too, but elsewhere a log could have their names. Snapshots are copies of the user's projects.
  passOver: /\/kilo\/account\.json$|\/\.config\/kilo\/kilo\.jsonc?$|\/kilo\/snapshot$/,
};

export default kilo;
