import { CONTRACT_VERSION, jsonFormat, type Parser } from "@tollbook/core/parser";

export const cline: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "cline",
  formats: [jsonFormat({ name: "none", fields: {}, recognise: () => false, open: () => ({ read() {} }) })],
};

export default cline;
