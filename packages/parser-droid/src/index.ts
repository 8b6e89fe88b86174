import { CONTRACT_VERSION, jsonFormat, type Parser } from "@tollbook/core/parser";

export const droid: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "droid",
  formats: [jsonFormat({ name: "none", fields: {}, recognise: () => false, open: () => ({ read() {} }) })],
};

export default droid;
