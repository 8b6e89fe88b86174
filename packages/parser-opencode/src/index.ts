import { CONTRACT_VERSION, type Parser } from "@tollbook/core/parser";
import { OPENCODE } from "./dialect.js";
import { jsonStore } from "./json-store.js";
import { placesOf } from "./places.js";
import { readingOf } from "./reading.js";

export { type Dialect, isMeasured, majorOf } from "./dialect.js";
export { placesOf, readingOf };

const reading = readingOf(OPENCODE);

export const opencode: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "opencode",
  revision: 3,
  ...reading,
  formats: [...reading.formats, jsonStore],
  ...placesOf("opencode", "OPENCODE_DB", ["storage", "project"]),
  credentialFiles: ["auth.json", "mcp-auth.json"],
  // Parts are most of the JSON store's files, and only repeat its messages' figures.
  passOver: /\/storage\/(?:session\/)?part\/(?:msg|ses)_[^/]+$|\/opencode\/(?:project\/[^/]+\/)?snapshots?$/,
};

export default opencode;
