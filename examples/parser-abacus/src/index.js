// @ts-check
import { join } from "node:path";
import { CONTRACT_VERSION, count, isPresent, jsonFormat, text, time } from "@tollbook/core/parser";

/** Abacus writes a line when a run opens, one for each model call, and one when the run closes. */
const runLog = jsonFormat({
  name: "run log",
  fields: {
    abacus: true,
    run: true,
    at: true,
    folder: true,
    call: true,
    model: true,
    spent: { prompt: true, cached: true, reply: true },
  },
  recognise: (line) => typeof line.abacus === "string" && typeof line.run === "string",
  open: (sink) => ({
    read(line) {
      const session = text(line.run);
      const timeMs = time(line.at);
      const run = { id: `${session}:run`, session, timeMs };
      if (line.abacus === "open") {
        sink.observe("session", { ...run, directory: text(line.folder) });
        // If no `finish` follows, the run was killed and is counted as unmeasured.
        sink.observe("start", run);
      } else if (line.abacus === "close") {
        sink.observe("finish", run);
      } else if (line.abacus === "call") {
        const id = text(line.call);
        if (id === null || !isPresent(line.spent?.prompt)) return sink.drift(session);
        // Abacus counts cached tokens inside the prompt. tollbook's kinds never overlap.
        const cacheRead = count(line.spent?.cached);
        const tokens = { input: count(line.spent?.prompt) - cacheRead, cacheRead, output: count(line.spent?.reply) };
        sink.observe("usage", { id, session, timeMs, model: text(line.model), tokens });
      }
    },
  }),
});

/** @type {import("@tollbook/core/parser").Parser} */
export default {
  contractVersion: CONTRACT_VERSION,
  harness: "abacus",
  formats: [runLog],
  usualPlaces: ({ home }) => [join(home, ".abacus", "runs")],
  credentialFiles: ["abacus-token.json"],
};
