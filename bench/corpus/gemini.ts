import { type Home, iso } from "./home.js";

const MODELS = ["gemini-2.5-pro", "gemini-3.8-flash", "gemini-3.1-pro-preview"];

/** A chat as JSON lines, in which a reply that calls a tool is written three times. */
export function geminiChat(home: Home, requests: number): void {
  const { random, prose } = home;
  const session = home.newSession();
  const sessionId = random.uuid();
  const model = random.pick(MODELS);
  const startTime = iso(session.startMs);
  const lines: object[] = [{ sessionId, projectHash: random.hex(64), startTime, lastUpdated: startTime, kind: "main" }];
  const message = (type: string, rest: object): object => ({
    id: random.uuid(),
    timestamp: iso(session.tick()),
    type,
    ...rest,
  });
  const touched = (): object => ({ $set: { lastUpdated: iso(session.tick()) } });

  for (let position = 0; position < requests; position++) {
    const result = [{ functionResponse: { name: "read_file", response: { output: prose.text(1000) } } }];
    const counts = home.serve(position, { cacheWrites: false });
    const thoughts = counts.output >> 2;
    const prompt = counts.input + counts.cacheRead;
    const reply = message("gemini", {
      content: prose.text(130),
      thoughts: [{ subject: "Planning", description: prose.text(120) }],
      tokens: {
        input: prompt,
        output: counts.output - thoughts,
        cached: counts.cacheRead,
        thoughts,
        tool: 0,
        total: prompt + counts.output,
      },
      model,
    });
    lines.push(reply, touched());
    if (random.chance(0.7)) {
      const call = { id: `call_${random.hex(12)}`, name: "read_file", args: { file_path: "notes.txt" } };
      lines.push(
        { ...reply, toolCalls: [{ ...call, status: "scheduled" }] },
        { ...reply, toolCalls: [{ ...call, status: "success", result }] },
      );
    }
    lines.push(message("user", { content: result }), touched());
  }
  const folder = `.gemini/tmp/${session.project}`;
  home.write(`${folder}/.project_root`, session.directory);
  home.appendLines(
    `${folder}/chats/session-${startTime.slice(0, 16).replace(":", "-")}-${sessionId.slice(0, 8)}.jsonl`,
    lines,
  );
}
