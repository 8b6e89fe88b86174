import { type Home, iso } from "./home.js";

const MODELS = ["claude-opus-4-6", "claude-sonnet-4-6"];

/** A thread document, indented as Amp writes it. */
export function ampThread(home: Home, requests: number): void {
  const { random, prose } = home;
  const session = home.newSession();
  const id = `T-${random.uuid(session.startMs)}`;
  const model = random.pick(MODELS);
  const prompt = {
    role: "user",
    content: [{ type: "text", text: prose.text(200) }],
    meta: { sentAt: session.startMs },
  };
  const messages: object[] = [{ ...prompt, messageId: 0 }];
  for (let position = 0; position < requests; position++) {
    const { input, cacheRead, cacheWrite, output } = home.serve(position);
    const toolUseID = `toolu_01${random.base62(22)}`;
    const call = { type: "tool_use", complete: true, id: toolUseID, name: "Bash", input: { cmd: prose.text(60) } };
    const usage = {
      ...{ model, maxInputTokens: 168_000, inputTokens: input, outputTokens: output },
      ...{ cacheCreationInputTokens: cacheWrite, cacheReadInputTokens: cacheRead },
      ...{ totalInputTokens: input + cacheRead + cacheWrite, timestamp: iso(session.tick()) },
    };
    const run = { status: "done", result: { output: prose.text(1000), exitCode: 0 } };
    messages.push(
      {
        role: "assistant",
        content: [{ type: "text", text: prose.text(130) }, call],
        state: { type: "complete" },
        usage,
        messageId: messages.length,
      },
      { role: "user", messageId: messages.length + 1, content: [{ type: "tool_result", toolUseID, run }] },
    );
  }
  const trees = [
    { uri: `file://${session.directory}`, repository: { type: "git", ref: `refs/heads/${session.branch}` } },
  ];
  const thread = { v: messages.length, id, created: session.startMs, messages, env: { initial: { trees } } };
  home.append(`.local/share/amp/threads/${id}.json`, JSON.stringify(thread, null, 2));
}
