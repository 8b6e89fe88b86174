import { attachment, bookkeeping, resultKeys, toolCall } from "./claude-extras.js";
import { addCounts, type Counts, type Home, iso, noCounts } from "./home.js";

const MODELS = ["claude-sonnet-4-6", "claude-opus-4-8", "claude-opus-5-5", "claude-sonnet-5"];
const SMALL_MODEL = "claude-haiku-4-5-20251001";

interface Conversation {
  session: ReturnType<Home["newSession"]>;
  sessionId: string;
  /** Today's line shapes, as against those of 2.0. */
  current: boolean;
  model: string;
  agentId?: string;
  counter: Map<string, Counts>;
}

function apiUsage(counts: Counts, current: boolean): object {
  const tokens = {
    input_tokens: counts.input,
    cache_creation_input_tokens: counts.cacheWrite,
    cache_read_input_tokens: counts.cacheRead,
  };
  const cache_creation = { ephemeral_1h_input_tokens: 0, ephemeral_5m_input_tokens: counts.cacheWrite };
  if (!current) return { ...tokens, cache_creation, output_tokens: counts.output, service_tier: "standard" };
  return {
    ...tokens,
    output_tokens: counts.output,
    output_tokens_details: { thinking_tokens: counts.output >> 2 },
    server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
    service_tier: "standard",
    cache_creation,
    inference_geo: "not_available",
    iterations: [{ ...tokens, output_tokens: counts.output, cache_creation, type: "message" }],
    speed: "standard",
    fallback_credit: null,
  };
}

function contentBlocks(home: Home): object[] {
  const { random, prose } = home;
  return [
    { type: "thinking", thinking: prose.text(250), signature: prose.base64(300) },
    { type: "text", text: prose.text(130) },
    { type: "tool_use", id: `toolu_01${random.base62(22)}`, ...toolCall(home) },
  ].slice(random.int(0, 2));
}

function count(counter: Map<string, Counts>, model: string, counts: Counts): void {
  if (!counter.has(model)) counter.set(model, noCounts());
  addCounts(counter.get(model) as Counts, counts);
}

function conversationLines(home: Home, conversation: Conversation, requests: number): object[] {
  const { random, prose } = home;
  const { session, sessionId, current, model, agentId } = conversation;
  const version = current ? "2.1.358" : "2.0.72";
  const where = { userType: "external", cwd: session.directory, sessionId, version, gitBranch: session.branch };
  const lines: object[] = [];
  let parentUuid: string | null = null;
  const add = (body: object, after: object = {}): void => {
    const lead = { parentUuid, isSidechain: agentId !== undefined };
    parentUuid = random.uuid();
    const stamp = { uuid: parentUuid, timestamp: iso(session.tick()), ...after };
    lines.push(
      current
        ? { ...lead, agentId, ...body, ...stamp, entrypoint: "cli", ...where }
        : { ...lead, ...where, agentId, ...body, ...stamp },
    );
  };
  const addUser = (content: unknown, after?: object): void =>
    add({ promptId: current ? random.uuid() : undefined, type: "user", message: { role: "user", content } }, after);

  for (let position = 0; position < requests; position++) {
    if (position === 0 || random.chance(0.1)) addUser(prose.text(200));
    for (let left = !current ? 0 : position === 0 ? 6 : Number(random.chance(0.6)); left > 0; left--) {
      const { body, after } = attachment(home, position === 0 ? 2500 : 200);
      add(body, after);
    }
    if (current) lines.push(...bookkeeping(home, sessionId, iso(session.tick())));

    const counts = home.serve(position);
    count(conversation.counter, model, counts);
    const id = `msg_01${random.base62(22)}`;
    const requestId = `req_011C${random.base62(20)}`;
    const requestRef = random.uuid();
    contentBlocks(home).forEach((block, apiBlockIndex, blocks) => {
      const final = current || apiBlockIndex === blocks.length - 1;
      const message = {
        ...{ model, id, type: "message", role: "assistant", content: [block] },
        ...{ stop_reason: final ? "tool_use" : null, stop_sequence: null },
        usage: apiUsage(final ? counts : { ...counts, output: 2 }, current),
      };
      const timing = "thinking" in block ? { thinkingDurationMs: random.int(1, 9000) } : {};
      const extras = current
        ? { ...timing, apiBlockIndex, requestId, requestRef, requestedModel: model }
        : { requestId };
      add({ message, ...extras, type: "assistant" }, current ? { effort: "high", madeBy: "model" } : {});
    });

    const output = prose.text(1500, 1.15);
    const content = random.chance(0.002) ? [{ type: "image", source: { data: prose.base64(120_000) } }] : output;
    addUser([{ tool_use_id: `toolu_01${random.base62(22)}`, type: "tool_result", content }], resultKeys(home, output));
    if (random.chance(0.05))
      add({ type: "system", subtype: "turn_duration", durationMs: random.int(900, 90_000) }, { isMeta: false });
  }
  return lines;
}

function counterFields(counter: Map<string, Counts>): { usd: number; modelUsage: object } {
  const entries = [...counter].map(([model, counts]) => ({
    model,
    usage: {
      inputTokens: counts.input,
      outputTokens: counts.output,
      cacheReadInputTokens: counts.cacheRead,
      cacheCreationInputTokens: counts.cacheWrite,
      webSearchRequests: 0,
      costUSD: (counts.input * 3 + counts.cacheRead * 0.3 + counts.cacheWrite * 3.75 + counts.output * 15) / 1e6,
    },
  }));
  return {
    usd: entries.reduce((sum, { usage }) => sum + usage.costUSD, 0),
    modelUsage: Object.fromEntries(entries.map(({ model, usage }) => [model, usage])),
  };
}

/** A transcript; some have a subagent, a side call or a fork. `forks` and `readings` make the rare large shapes. */
export function claudeTranscript(
  home: Home,
  requests: number,
  shape: { forks?: number; readings?: number } = {},
): void {
  const { random } = home;
  const session = home.newSession();
  const folder = `.claude/projects/${session.directory.replaceAll("/", "-")}`;
  const current = shape.forks !== undefined || shape.readings !== undefined || random.chance(2 / 3);
  const main: Conversation = {
    session,
    sessionId: random.uuid(),
    current,
    model: random.pick(MODELS),
    counter: new Map(),
  };
  const reading = ({ sessionId, counter }: Conversation): object[] => {
    const { usd, modelUsage } = counterFields(counter);
    const state = { sessionId, totalCostUSD: usd, startTime: session.startMs, modelUsage, hasUnknownModelCost: false };
    return current ? [{ type: "cost-state", ...state }] : [];
  };

  const history = conversationLines(home, main, requests);
  if (random.chance(0.2)) {
    const agentId = `a${random.hex(16)}`;
    const path = current ? `${folder}/${main.sessionId}/subagents` : folder;
    const subagent = { ...main, agentId, model: SMALL_MODEL };
    home.appendLines(`${path}/agent-${agentId}.jsonl`, conversationLines(home, subagent, 1 + (requests >> 2)));
  }
  if (current && random.chance(0.5)) {
    const title = home.serve(0);
    addCounts(home.sideCalls, title);
    count(main.counter, SMALL_MODEL, title);
  }
  const mainPath = `${folder}/${main.sessionId}.jsonl`;
  home.appendLines(mainPath, [...history, ...reading(main)]);
  for (let resumes = shape.readings ?? 0; resumes > 0; resumes--) {
    home.appendLines(mainPath, [...conversationLines(home, main, 1), ...reading(main)]);
  }

  for (let forks = shape.forks ?? Number(current && random.chance(0.04)); forks > 0; forks--) {
    const fork = { ...main, sessionId: random.uuid(), counter: structuredClone(main.counter) };
    const copies = history.map((line) => ({ ...line, sessionId: fork.sessionId }));
    const own = conversationLines(home, fork, 1 + (requests >> 3));
    home.appendLines(`${folder}/${fork.sessionId}.jsonl`, [...copies, ...own, ...reading(fork)]);
  }
}

/** The `stream-json` stdout of one headless run, in a job's folder. */
export function claudeStdout(home: Home, requests: number): void {
  const { random, prose } = home;
  const session = home.newSession();
  const session_id = random.uuid();
  const model = random.pick(MODELS);
  const counter = new Map<string, Counts>();
  const ids = (): object => ({ session_id, uuid: random.uuid() });
  const init = { type: "system", subtype: "init", cwd: session.directory, tools: ["Bash"], mcp_servers: [], model };
  const lines: object[] = [{ ...init, claude_code_version: "2.1.358", ...ids() }];
  for (let position = 0; position < requests; position++) {
    const counts = home.serve(position);
    count(counter, model, counts);
    const id = `msg_01${random.base62(22)}`;
    const usage = apiUsage({ ...counts, output: 2 }, false);
    for (const block of contentBlocks(home)) {
      const message = { model, id, type: "message", role: "assistant", content: [block], stop_reason: null, usage };
      lines.push({ type: "assistant", message, parent_tool_use_id: null, ...ids(), timestamp: iso(session.tick()) });
    }
    const content = [{ type: "tool_result", content: prose.text(800) }];
    lines.push({ type: "user", message: { role: "user", content }, parent_tool_use_id: null, ...ids() });
  }
  const { usd, modelUsage } = counterFields(counter);
  const outcome = { subtype: "success", result: prose.text(100), type: "result", result_index: 0 };
  lines.push({ ...ids(), total_cost_usd: usd, modelUsage, ...outcome, written_at: iso(session.tick()) });
  home.appendLines(`jobs/team-${random.int(1, 20)}/job-${random.hex(10)}.log`, lines);
}
