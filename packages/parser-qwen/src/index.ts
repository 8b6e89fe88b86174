import { CONTRACT_VERSION, jsonFormat, type Parser } from "@tollbook/core/parser";

export const qwen: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "qwen",
  formats: [jsonFormat({ name: "none", fields: {}, recognise: () => false, open: () => ({ read() {} }) })],
};

export default qwen;
