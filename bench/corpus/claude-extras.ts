/* The lines and keys of a current transcript that hold no usage. They are most of its lines, and of many shapes. */
import type { Home } from "./home.js";

const ATTACHMENTS = [
  "total_tokens_reminder",
  "prompt_snapshot",
  "environment",
  "skill_listing",
  "date",
  "todo_reminder",
];

export function attachment({ random, prose }: Home, length: number): { body: object; after: object } {
  const text = prose.text(length);
  return {
    body: { attachment: { type: random.pick(ATTACHMENTS), text }, type: "attachment" },
    after: random.chance(0.6) ? { rendered: [{ content: text }], renderedRole: "user" } : {},
  };
}

/** What is written before a request. */
export function bookkeeping({ random, prose }: Home, sessionId: string, timestamp: string): object[] {
  const request = { id: random.uuid(), timestamp, querySource: "repl_main_thread", shapeHash: random.hex(32) };
  const lines: [chance: number, line: object][] = [
    [0.4, { type: "last-prompt", lastPrompt: prose.text(60), leafUuid: random.uuid(), sessionId }],
    [0.5, { type: "api-request-route", provider: "firstParty", credential: "oauth", sessionId }],
    [0.3, { type: "api-request-blob", sessionId, hash: random.hex(32), message: { content: prose.text(250) } }],
    [0.4, { type: "api-request", sessionId, ...request, params: { max_tokens: 32_000 }, tail: [random.hex(32)] }],
    [0.3, { type: "atis-latch", atis: "", sessionId }],
    [0.15, { type: "tools-used", tools: ["Bash", "Read"], sessionId }],
    [0.1, { type: "queue-operation", operation: random.pick(["enqueue", "dequeue"]), timestamp, sessionId }],
    [0.05, { type: "mode", mode: "normal", sessionId }],
  ];
  return lines.flatMap(([chance, line]) => (random.chance(chance) ? line : []));
}

export function toolCall({ random, prose }: Home): { name: string; input: object } {
  const file_path = `/home/dev/src/${random.hex(6)}.ts`;
  return random.pick([
    () => ({ name: "Bash", input: { command: prose.text(60), timeout: 120_000 } }),
    () => ({ name: "Bash", input: { command: prose.text(90), description: prose.text(30) } }),
    () => ({ name: "Read", input: { file_path } }),
    () => ({ name: "Grep", input: { pattern: prose.text(15), path: file_path, "-n": true } }),
    () => ({ name: "Edit", input: { file_path, old_string: prose.text(200), new_string: prose.text(350) } }),
  ])();
}

/** The keys that follow a tool's result. */
export function resultKeys({ random }: Home, output: string): object {
  const toolUseResult = random.chance(0.6)
    ? { stdout: output, stderr: "", interrupted: false }
    : { type: "text", file: { content: output, numLines: random.int(1, 900) } };
  const decision = random.chance(0.5) ? { toolResultScreened: false, permissionDecision: { behavior: "allow" } } : {};
  return { toolUseResult, sourceToolAssistantUUID: random.uuid(), ...decision };
}
