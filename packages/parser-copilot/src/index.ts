import { CONTRACT_VERSION, jsonFormat, type Parser } from "@tollbook/core/parser";

export const copilot: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "copilot",
  formats: [jsonFormat({ name: "none", fields: {}, recognise: () => false, open: () => ({ read() {} }) })],
};

export default copilot;
