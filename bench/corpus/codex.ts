import { addCounts, type Counts, type Home, iso, noCounts } from "./home.js";

const MODELS = ["gpt-5.5", "gpt-5.4", "gpt-5.6-sol", "gpt-5.6-terra"];

function apiUsage(counts: Counts, current: boolean): object {
  const prompt = counts.input + counts.cacheRead + counts.cacheWrite;
  return {
    input_tokens: prompt,
    cached_input_tokens: counts.cacheRead,
    cache_write_input_tokens: current ? counts.cacheWrite : undefined,
    output_tokens: counts.output,
    reasoning_output_tokens: counts.output >> 2,
    total_tokens: prompt + counts.output,
  };
}

/** A rollout: two in three as 0.177 writes them, the rest as 0.125 does. */
export function codexRollout(home: Home, requests: number): void {
  const { random, prose } = home;
  const session = home.newSession();
  const current = random.chance(2 / 3);
  const thread_id = random.uuid(session.startMs);
  const model = random.pick(MODELS);
  const lines: object[] = [];
  const add = (type: string, payload: object): void => {
    lines.push({ timestamp: iso(session.tick()), ordinal: current ? lines.length : undefined, type, payload });
  };

  add("session_meta", {
    ...{ session_id: current ? thread_id : undefined, id: thread_id, timestamp: iso(session.startMs) },
    ...{ cwd: session.directory, originator: "codex_cli_rs", cli_version: current ? "0.177.4" : "0.125.0" },
    ...{ source: "cli", model_provider: "openai", base_instructions: { text: prose.text(18_000, 0.1) } },
    git: { branch: session.branch, repository_url: `https://example.com/acme/${session.project}.git` },
  });
  const total = noCounts();
  let turn_id = "";
  /** Newer versions give each item an id, and repeat it as an event. */
  const addItem = ({ type, ...rest }: { type: string; [key: string]: unknown }, event?: string): void => {
    const id = `item_${random.hex(16)}`;
    const item = { type: event, id, text: prose.text(60) };
    if (current && event)
      add("event_msg", { type: "item_completed", thread_id, turn_id, item, completed_at_ms: session.tick() });
    const metadata = { internal_chat_message_metadata_passthrough: { turn_id } };
    add("response_item", current ? { type, id, ...rest, ...metadata } : { type, ...rest });
  };
  const scripted = current && random.chance(0.5);
  if (current) add("world_state", { full: true, state: { text: prose.text(2500) } });
  for (let position = 0; position < requests; position++) {
    if (position === 0 || random.chance(0.1)) {
      if (position > 0) add("event_msg", { type: "task_complete", turn_id, last_agent_message: prose.text(200) });
      turn_id = random.uuid(session.tick());
      add("event_msg", { type: "task_started", turn_id, model_context_window: 258_400 });
      const policy = { approval_policy: "never", sandbox_policy: { type: "workspace-write" } };
      add("turn_context", { turn_id, cwd: session.directory, ...policy, model, summary: "auto" });
      if (current)
        add("event_msg", { type: "thread_settings_applied", thread_id, thread_settings: { model, ...policy } });
      else add("event_msg", { type: "user_message", message: prose.text(200), images: [] });
      addItem(
        { type: "message", role: "user", content: [{ type: "input_text", text: prose.text(200) }] },
        "UserMessage",
      );
    }
    const counts = home.serve(position, { cacheWrites: current });
    addCounts(total, counts);
    const usage = apiUsage(counts, current);
    const totalUsage = apiUsage(total, current);
    const call_id = `call_${random.base62(24)}`;
    if (random.chance(0.6))
      addItem({ type: "reasoning", summary: [], encrypted_content: prose.base64(1400) }, "Reasoning");
    if (random.chance(0.2))
      addItem(
        { type: "message", role: "assistant", content: [{ type: "output_text", text: prose.text(130) }] },
        "AgentMessage",
      );
    const name = random.pick(["exec_command", "exec_command", "write_stdin", "update_plan"]);
    if (scripted) addItem({ type: "custom_tool_call", call_id, name: "exec", input: prose.text(150) });
    else addItem({ type: "function_call", name, arguments: prose.text(150), call_id });
    if (current) {
      add("token_usage_record", {
        ...{ thread_id, turn_id, session_id: thread_id, root_turn_id: turn_id, response_id: `resp_${random.hex(32)}` },
        ...{ model, usage, turn_token_usage: totalUsage, thread_token_usage: totalUsage },
      });
    }
    const type = scripted ? "custom_tool_call_output" : "function_call_output";
    addItem({ type, call_id, output: prose.text(2000, 1.62) }, "CommandExecution");
    const window = (minutes: number): object => ({
      used_percent: random.int(0, 99),
      window_minutes: minutes,
      resets_at: null,
    });
    for (let copies = current ? 1 : 2; copies > 0; copies--) {
      add("event_msg", {
        type: "token_count",
        info: { total_token_usage: totalUsage, last_token_usage: usage, model_context_window: 258_400 },
        rate_limits: {
          limit_id: "codex",
          primary: window(300),
          secondary: window(10_080),
          credits: null,
          plan_type: null,
        },
      });
    }
  }
  add("event_msg", { type: "task_complete", turn_id, last_agent_message: prose.text(200) });

  const started = iso(session.startMs);
  const name = `rollout-${started.slice(0, 19).replaceAll(":", "-")}-${thread_id}.jsonl`;
  home.appendLines(`.codex/sessions/${started.slice(0, 10).replaceAll("-", "/")}/${name}`, lines);
}

/** The `exec --json` stdout of one run, in a job's folder. */
export function codexStdout(home: Home, requests: number): void {
  const { random, prose } = home;
  const total = noCounts();
  const lines: object[] = [{ type: "thread.started", thread_id: random.uuid(home.newSession().startMs) }];
  for (let position = 0; position < requests; position++) {
    addCounts(total, home.serve(position));
    lines.push(
      { type: "turn.started" },
      { type: "item.completed", item: { id: `item_${position}`, type: "agent_message", text: prose.text(800) } },
      { type: "turn.completed", usage: apiUsage(total, true) },
    );
  }
  home.appendLines(`jobs/team-${random.int(1, 20)}/job-${random.hex(10)}.log`, lines);
}
