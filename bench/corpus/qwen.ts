import { addCounts, type Counts, type Home, iso, noCounts } from "./home.js";

const MODELS = ["gpt-5.5", "claude-sonnet-4-6", "gemini-2.5-pro"];

const usageOf = ({ input, cacheRead, output }: Counts) => ({
  inputTokens: input + cacheRead,
  outputTokens: output,
  cachedTokens: cacheRead,
  thoughtsTokens: 0,
  totalTokens: input + cacheRead + output,
});

/** One run. Each request is in its chat, its telemetry, the month's usage ledger and the run's record. */
export function qwenSession(home: Home, requests: number): void {
  const { random, prose } = home;
  const session = home.newSession();
  const sessionId = random.uuid();
  const model = random.pick(MODELS);
  const promptId = `${sessionId}########0`;
  const [chat, telemetry]: [object[], object[]] = [[], []];
  const ledgers = new Map<string, object[]>();
  const total = noCounts();
  const requestExecutionIds: string[] = [];
  let parentUuid: string | null = null;
  const line = (type: string, provenance: string, rest: object) => ({
    uuid: random.uuid(),
    parentUuid,
    sessionId,
    timestamp: iso(session.tick()),
    type,
    provenance,
    cwd: session.directory,
    version: "0.35.1",
    gitBranch: session.branch,
    ...rest,
  });
  const say = (type: string, provenance: string, rest: object): void => {
    const written = line(type, provenance, rest);
    chat.push(written);
    parentUuid = written.uuid;
  };
  const report = (uiEvent: object): number =>
    telemetry.push(line("system", "system", { subtype: "ui_telemetry", systemPayload: { uiEvent } }));

  say("user", "real_user", { message: { role: "user", parts: [{ text: prose.text(200) }] }, promptId });
  for (let position = 0; position < requests; position++) {
    const counts = home.serve(position, { cacheWrites: false });
    const usage = usageOf(counts);
    const executionId = random.uuid();
    const request = { v: 1, kind: "request", executionId, sessionId, promptId, model, startedAt: session.tick() };
    report({ ...request, phase: "started", "event.name": "request_lifecycle" });
    report({ ...request, phase: "ended", outcome: "success", "event.name": "request_lifecycle" });
    const timestamp = iso(session.tick());
    report({
      "event.name": "qwen-code.api_response",
      "event.timestamp": timestamp,
      response_id: `chatcmpl-${random.hex(20)}`,
      execution_id: executionId,
      model,
      status_code: 200,
      input_token_count: usage.inputTokens,
      output_token_count: usage.outputTokens,
      cached_content_token_count: usage.cachedTokens,
      thoughts_token_count: 0,
      total_token_count: usage.totalTokens,
      prompt_id: promptId,
      auth_type: "openai",
    });
    const localMonth = timestamp.slice(0, 7);
    if (!ledgers.has(localMonth)) ledgers.set(localMonth, []);
    ledgers.get(localMonth)?.push({
      ...{ schemaVersion: 1, id: random.uuid(), timestamp, localDate: timestamp.slice(0, 10), localMonth },
      ...{ sessionId, executionId, model, authType: "openai", source: "main", ...usage },
    });
    addCounts(total, counts);
    requestExecutionIds.push(executionId);

    const call = { id: `call_${random.hex(20)}`, name: "read_file" };
    const args = { file_path: `${session.directory}/notes.txt` };
    say("assistant", "assistant_output", {
      model,
      message: { role: "model", parts: [{ text: prose.text(130) }, { functionCall: { ...call, args } }] },
      usageMetadata: {
        promptTokenCount: usage.inputTokens,
        candidatesTokenCount: usage.outputTokens,
        thoughtsTokenCount: 0,
        totalTokenCount: usage.totalTokens,
        cachedContentTokenCount: usage.cachedTokens,
      },
    });
    report({ "event.name": "qwen-code.tool_call", call_id: call.id, function_name: call.name, function_args: args });
    say("tool_result", "tool_result", {
      message: { role: "user", parts: [{ functionResponse: { ...call, response: { output: prose.text(1000) } } }] },
      toolCallResult: { callId: call.id, status: "success" },
    });
  }

  const stem = `.qwen/projects/${session.directory.replaceAll("/", "-")}/chats/${sessionId}`;
  home.appendLines(`${stem}.jsonl`, chat);
  home.appendLines(`${stem}.telemetry.json`, telemetry);
  for (const [month, lines] of ledgers) home.appendLines(`.qwen/usage/token-usage-${month}.jsonl`, lines);
  const run = { sessionId, timestamp: session.tick(), startTime: session.startMs, project: session.directory };
  const models = { [model]: { requests, ...usageOf(total) } };
  home.appendLines(".qwen/usage_record.jsonl", [{ version: 1, ...run, models, requestExecutionIds, runScoped: true }]);
}
