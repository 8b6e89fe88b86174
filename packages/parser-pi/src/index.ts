import { CONTRACT_VERSION, jsonFormat, type Parser } from "@tollbook/core/parser";

export const pi: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "pi",
  formats: [jsonFormat({ name: "none", fields: {}, recognise: () => false, open: () => ({ read() {} }) })],
};

export default pi;
