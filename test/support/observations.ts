import { CONTRACT_VERSION } from "../../packages/core/src/parser.js";

/** Each line of its logs is an observation or, if its kind is `problem`, a problem. */
export const observationParser = (rules?) => ({
  contractVersion: CONTRACT_VERSION,
  harness: "x",
  rules,
  formats: [
    {
      kind: "json",
      name: "log",
      fields: { kind: true, given: true },
      recognise: ({ given }) => given !== undefined,
      open: (sink) => ({
        read: ({ kind, given }) =>
          kind === "problem" ? sink.problem(given.severity, given.code, "as the test says") : sink.observe(kind, given),
      }),
    },
  ],
});
