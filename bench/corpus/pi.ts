import { type Counts, type Home, iso } from "./home.js";

/** Dollars for a million tokens of each kind. */
const MODELS: readonly [string, Counts][] = [
  ["claude-sonnet-4-6", { input: 3, cacheRead: 0.3, cacheWrite: 3.75, output: 15 }],
  ["claude-opus-4-6", { input: 5, cacheRead: 0.5, cacheWrite: 6.25, output: 25 }],
];
const TOOLS = ["read", "bash", "edit", "write"];
const REQUESTS_PER_PROMPT = 8;

function usageOf(counts: Counts, rates: Counts): object {
  const usd = (kind: keyof Counts): number => (rates[kind] / 1e6) * counts[kind];
  const { input, output, cacheRead, cacheWrite } = counts;
  const cost = {
    input: usd("input"),
    output: usd("output"),
    cacheRead: usd("cacheRead"),
    cacheWrite: usd("cacheWrite"),
  };
  const total = cost.input + cost.output + cost.cacheRead + cost.cacheWrite;
  return {
    ...{ input, output, cacheRead, cacheWrite, totalTokens: input + output + cacheRead + cacheWrite },
    ...{ cost: { ...cost, total, totalFromProvider: false }, cacheWrite1h: 0 },
  };
}

/** A session file. pi writes nothing beside it. */
export function piSession(home: Home, requests: number): void {
  const { random, prose } = home;
  const { startMs, directory, tick } = home.newSession();
  const id = random.uuid(startMs);
  const [model, rates] = random.pick(MODELS);
  const lines: object[] = [{ type: "session", version: 3, id, timestamp: iso(startMs), cwd: directory }];
  let parentId: string | null = null;
  const append = (type: string, rest: object): void => {
    const entry = { type, id: random.hex(8), parentId, timestamp: iso(tick()), ...rest };
    lines.push(entry);
    parentId = entry.id;
  };
  const say = (message: object): void => append("message", { message: { ...message, timestamp: tick() } });
  const textOf = (length: number): object => ({ type: "text", text: prose.text(length) });

  append("model_change", { provider: "anthropic", modelId: model });
  append("thinking_level_change", { thinkingLevel: "medium" });
  say({ role: "system", content: "", sections: { preamble: prose.text(3000, 0.1), cwd: directory } });
  for (let position = 0; position < requests; position++) {
    if (position % REQUESTS_PER_PROMPT === 0) say({ role: "user", content: [textOf(200)] });
    const [toolCallId, toolName] = [`toolu_01${random.base62(22)}`, random.pick(TOOLS)];
    const call = { type: "toolCall", id: toolCallId, name: toolName, arguments: { command: prose.text(60) } };
    say({
      ...{ role: "assistant", content: [textOf(130), call], api: "anthropic-messages", provider: "anthropic", model },
      ...{ usage: usageOf(home.serve(position), rates), stopReason: "toolUse" },
      ...{ responseId: `msg_01${random.base62(22)}`, rawStopReason: "tool_use", thinkingLevel: "medium" },
    });
    say({ role: "toolResult", toolCallId, toolName, content: [textOf(1000)], isError: false });
  }
  const folder = `--${directory.slice(1).replaceAll("/", "-")}--`;
  home.appendLines(`.pi/agent/sessions/${folder}/${iso(startMs).replace(/[:.]/g, "-")}_${id}.jsonl`, lines);
}
