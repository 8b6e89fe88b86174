import { join } from "node:path";
import { CONTRACT_VERSION, type Parser, slugsOf } from "@tollbook/core/parser";
import { database, encryptedStore } from "./database.js";
import { reconcile } from "./reconcile.js";
import { stdout } from "./stdout.js";
import { transcript } from "./transcript.js";

const ROOTS = [
  ".gemini/antigravity-cli",
  ".gemini/antigravity",
  ".gemini/antigravity-ide",
  ".gemini/antigravity-backup",
  ".config/antigravity",
];

export const antigravity: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "antigravity",
  formats: [stdout, transcript, database, encryptedStore],
  usualPlaces: ({ home }) => ROOTS.flatMap((root) => [join(home, root, "conversations"), join(home, root, "brain")]),
  credentialFiles: ["oauth_creds.json", "state.vscdb", "state.vscdb.backup"],
  reconcile,
  priceIds: slugsOf,
};

export default antigravity;
