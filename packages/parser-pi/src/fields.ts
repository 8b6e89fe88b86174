import type { Picked } from "@tollbook/core/parser";

const USAGE = {
  input: true,
  cacheRead: true,
  cacheWrite: true,
  cacheWrite1h: true,
  output: true,
  reasoning: true,
  cost: { total: true },
} as const;

const MESSAGE = {
  role: true,
  timestamp: true,
  responseId: true,
  toolCallId: true,
  model: true,
  responseModel: true,
  provider: true,
  thinkingLevel: true,
  stopReason: true,
  rawStopReason: true,
  content: [{ type: true, name: true }],
  usage: USAGE,
} as const;

const COMPACTION = { firstKeptEntryId: true, tokensBefore: true, usage: USAGE } as const;
const ENTRY = {
  ...COMPACTION,
  type: true,
  id: true,
  timestamp: true,
  kind: true,
  model: true,
  provider: true,
} as const;

export const LINE = { ...ENTRY, cwd: true, message: MESSAGE, result: COMPACTION, entry: ENTRY } as const;

export type Usage = Picked<typeof USAGE>;
export type Message = Picked<typeof MESSAGE>;
export type Entry = Picked<typeof ENTRY>;
export type Line = Picked<typeof LINE>;
