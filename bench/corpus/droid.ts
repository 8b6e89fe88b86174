import { addCounts, type Home, iso, noCounts } from "./home.js";

const MODELS = ["claude-opus-4-6", "claude-sonnet-4-6"];

/** A transcript, which has no counts, beside the settings file that has the total and its backup. */
export function droidSession(home: Home, requests: number): void {
  const { random, prose } = home;
  const session = home.newSession();
  const id = random.uuid(session.startMs);
  const model = random.pick(MODELS);
  const lines: object[] = [
    { type: "session_start", id, title: prose.text(40), owner: "dev", version: 2, cwd: session.directory },
  ];
  let parentId: string | undefined;
  const say = (message: object): void => {
    const timeMs = session.tick();
    const line = { type: "message", id: random.uuid(timeMs), parentId, timestamp: iso(timeMs), message };
    lines.push(line);
    parentId = line.id;
  };
  say({ role: "user", content: [{ type: "text", text: prose.text(200) }] });
  const turnId = parentId;
  const total = noCounts();
  for (let position = 0; position < requests; position++) {
    addCounts(total, home.serve(position));
    const call = { type: "tool_use", id: `toolu_01${random.base62(22)}`, name: "Execute" };
    const content = [
      { type: "text", text: prose.text(130) },
      { ...call, input: { command: prose.text(60) } },
    ];
    say({ role: "assistant", content, modelId: model, reasoningEffort: "high" });
    const result = { type: "tool_result", tool_use_id: call.id, is_error: false, content: prose.text(1000) };
    say({ role: "user", content: [result] });
  }
  lines.push({ type: "agent_turn_outcome", turnId, reason: "completed", resultKind: "text" });
  const tokenUsage = {
    ...{ inputTokens: total.input, outputTokens: total.output },
    ...{ cacheCreationTokens: total.cacheWrite, cacheReadTokens: total.cacheRead },
    ...{ thinkingTokens: 0, factoryCredits: total.input + 5 * total.output },
  };
  const settings = {
    ...{ assistantActiveTimeMs: session.tick() - session.startMs, model, reasoningEffort: "high", tokenUsage },
    ...{ childInclusiveTokenUsageBySessionId: {}, inclusiveTokenUsage: tokenUsage },
    ...{ providerLock: "anthropic", providerLockTimestamp: iso(session.startMs) },
  };
  const stem = `.factory/sessions/${session.directory.replaceAll("/", "-")}/${id}`;
  home.appendLines(`${stem}.jsonl`, lines);
  for (const ending of ["settings.json", "settings.json.bak"])
    home.append(`${stem}.${ending}`, JSON.stringify(settings, null, 2));
}
