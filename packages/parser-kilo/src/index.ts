import { CONTRACT_VERSION, jsonFormat, type Parser } from "@tollbook/core/parser";

export const kilo: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "kilo",
  formats: [jsonFormat({ name: "none", fields: {}, recognise: () => false, open: () => ({ read() {} }) })],
};

export default kilo;
