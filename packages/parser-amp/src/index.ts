import { join } from "node:path";
import { CONTRACT_VERSION, type Parser } from "@tollbook/core/parser";
import { reconcile } from "./reconcile.js";
import { stdout } from "./stdout.js";
import { thread } from "./thread.js";
import { forModel } from "./usage.js";

export const amp: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "amp",
  formats: [stdout, thread],
  usualPlaces: ({ home, variables }) => [
    join(variables.XDG_DATA_HOME || join(home, ".local", "share"), "amp", "threads"),
  ],
  advice:
    "Current Amp keeps threads on its servers, so an empty or stale folder does not mean no usage. Save `--stream-json` output, or run `amp threads export`.",
  credentialFiles: ["secrets.json"],
  passOver: /\.amptmp$/,
  reconcile,
  forModel,
};

export default amp;
