import { addCounts, type Counts, type Home, iso, noCounts } from "./home.js";

const MODELS = ["claude-opus-4-6", "claude-sonnet-4-6"];

const metricsOf = ({ input, cacheRead, cacheWrite, output }: Counts) => ({
  inputTokens: input + cacheRead + cacheWrite,
  outputTokens: output,
  cacheReadTokens: cacheRead,
  cacheWriteTokens: cacheWrite,
});

/** A session's folder: its messages, its manifest and, for a long session, what a compaction kept. */
export function clineSession(home: Home, requests: number): void {
  const { random, prose } = home;
  const session = home.newSession();
  const id = `${session.startMs}_${random.base62(5).toLowerCase()}`;
  const stem = `.cline/data/sessions/${id}/${id}`;
  const model = random.pick(MODELS);
  const message = (role: string, content: object[]) => ({
    id: `msg_${random.base62(8)}`,
    role,
    content,
    ts: session.tick(),
  });
  const prompt = prose.text(200);
  const messages: object[] = [message("user", [{ type: "text", text: prompt }])];
  const total = noCounts();
  for (let position = 0; position < requests; position++) {
    const counts = home.serve(position);
    addCounts(total, counts);
    const call = { type: "tool_use", id: `toolu_01${random.base62(22)}`, name: "run_commands" };
    const query = prose.text(60);
    const content = [{ query, result: prose.text(1000), success: true }];
    messages.push(
      {
        ...message("assistant", [
          { type: "text", text: prose.text(130) },
          { ...call, input: { commands: [query] } },
        ]),
        modelInfo: { id: model, provider: "anthropic" },
        metrics: metricsOf(counts),
      },
      message("user", [{ type: "tool_result", tool_use_id: call.id, name: call.name, content }]),
    );
  }
  const ended = iso(session.tick());
  const write = (suffix: string, fields: object): void =>
    home.append(stem + suffix, JSON.stringify({ version: 1, ...fields }, null, 2));
  const origin = { source: "cli", mode: "user", sessionId: id, version: "3.0.76" };
  write(".messages.json", {
    updated_at: ended,
    agent: "lead",
    sessionId: id,
    origin,
    messages,
    system_prompt: prose.text(4000),
  });
  const usage = { ...metricsOf(total), totalCost: 0 };
  write(".json", {
    ...{ session_id: id, source: "cli", pid: random.int(100, 60_000), started_at: iso(session.startMs) },
    ...{ ended_at: ended, status: "completed", provider: "anthropic", model, cwd: session.directory, prompt },
    metadata: { git: { branch: session.branch }, title: prompt.slice(0, 60), usage, aggregateUsage: usage },
    messages_path: `/home/dev/${stem}.messages.json`,
  });
  if (requests < 80) return;
  const source_prefix_hash = `sha256:${random.base62(64)}`;
  write(".compaction.json", {
    updated_at: ended,
    conversation_id: id,
    source_prefix_hash,
    messages: messages.slice(-20),
  });
}
