/* Every parser's samples as text, and where a log of each format may start and end. */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { databases as antigravityDatabases } from "../../packages/parser-antigravity/test/databases.js";
import { databases as copilotDatabases } from "../../packages/parser-copilot/test/databases.js";
import { databases as kiloDatabases } from "../../packages/parser-kilo/test/databases.js";
import { databases as opencodeDatabases } from "../../packages/parser-opencode/test/databases.js";
import { PARSERS } from "./library.js";

export type Logs = Record<string, string | Uint8Array>;

/** One file or folder under a parser's samples. It is one piece of work, whose total is pinned beside it. */
export interface Sample {
  name: string;
  logs: Logs;
}

const DATABASES: Record<string, () => Logs> = {
  antigravity: antigravityDatabases,
  opencode: opencodeDatabases,
  copilot: copilotDatabases,
  kilo: kiloDatabases,
};

export function samplesOf(harness: string): Sample[] {
  const root = join(import.meta.dirname, "../../packages", `parser-${harness}`, "test/samples");
  const kept = readdirSync(root, { recursive: true, encoding: "utf8" })
    .map((name) => join(root, name))
    .filter((path) => statSync(path).isFile() && !path.endsWith(".expected.json"))
    .map((path) => [relative(root, path).replaceAll("\\", "/"), readFileSync(path, "utf8")] as const);
  const samples = new Map<string, Logs>();
  for (const [path, content] of [...kept, ...Object.entries(DATABASES[harness]?.() ?? {})]) {
    const [name = ""] = path.split("/");
    samples.set(name, { ...samples.get(name), [path]: content });
  }
  return [...samples.keys()].sort().map((name) => ({ name, logs: samples.get(name) as Logs }));
}

export const HARNESSES = PARSERS.map(({ harness }) => harness);

/** A format of JSON lines. A cut between lines leaves a trace unless what remains could be a whole log. */
export interface Framing {
  /** Matches the first line of a log in this format. */
  opening: RegExp;
  /** Whether these first lines of a log show that more was to come. */
  breaksOff(lines: readonly string[]): boolean;
  /** Captured output, which several processes can write to at once. */
  captured: boolean;
}

const captured = (opening: RegExp, ending: RegExp): Framing => ({
  opening,
  breaksOff: (lines) => !ending.test(lines.at(-1) ?? ""),
  captured: true,
});

/** A store has no ending, since its session can always go on. Only a response that awaits its counts shows a cut. */
const store = (opening: RegExp, response: RegExp, counts: RegExp): Framing => ({
  opening,
  breaksOff: (lines) =>
    lines.findLastIndex((line) => response.test(line)) > lines.findLastIndex((line) => counts.test(line)),
  captured: false,
});

const ROLLOUT = store(
  /"type":"session_meta"/,
  /"role":"assistant"|"function_call"/,
  /"token_usage_record"|"total_token_usage"/,
);

/** The ids start with their times, and a copied turn is older than its thread. */
function endsInCopiedTurn(lines: readonly string[]): boolean {
  const turn = lines.findLast((line) => line.includes('"task_started"'));
  return turn !== undefined && JSON.parse(turn).payload.turn_id < JSON.parse(lines[0] as string).payload.id;
}

/** Gemini's edits to its history name no session, model or count. A file of nothing else is no harness's log. */
const HISTORY_EDIT = /^\{"\$/;

/** Whether these last lines of a log show that something came before. */
export const startsMidway = ({ opening }: Framing, lines: readonly string[]): boolean =>
  !opening.test(lines[0] ?? "") && !lines.every((line) => HISTORY_EDIT.test(line));

const FRAMINGS: Framing[] = [
  captured(/"subtype":"init".*"reasoning_effort"/, /"type":"completion"/),
  captured(/"subtype":"init"|^\{"type":"init"|"event":"init"/, /"(?:type|event)":"result"/),
  captured(/"type":"thread\.started"/, /"type":"turn\.completed"/),
  captured(/^\{"workdir"/, /"type":"token_count"/),
  captured(/"type":"step_start"/, /"reason":"stop"/),
  // What a fork copied may end anywhere, since its parent may have been killed.
  { ...ROLLOUT, breaksOff: (lines) => ROLLOUT.breaksOff(lines) && !endsInCopiedTurn(lines) },
  store(/"projectHash"/, /"tokens":null/, /"tokens":\{/),
  captured(/"type":"iteration_start"/, /"type":"run_result"/),
  // pi's session file opens as its stdout does, and has no ending. A run has sent nothing before its first message.
  {
    opening: /^\{"type":"(?:session|agent_start)"/,
    breaksOff: (lines) =>
      lines.some((line) => line.startsWith('{"type":"message_end"')) &&
      !/^\{"type":"(?:agent_end|agent_settled|compaction_end)"/.test(lines.at(-1) ?? ""),
    captured: true,
  },
  captured(/^\{"type":"user\.message"/, /"type":"result"/),
  store(
    /"type":"session\.start"/,
    /"session\.compaction_start"|"outputTokens":\d+\},"id":"assistant/,
    /"session\.(?:compaction_complete|shutdown)"/,
  ),
  // Claude's and Antigravity's transcripts may start at any line: a fork's does, and so does one that was pruned.
  store(/^\{/, /"stop_reason":null/, /"stop_reason":"/),
];

export interface LineLog {
  path: string;
  lines: string[];
  framing: Framing;
}

export function lineLogsOf({ logs }: Sample): LineLog[] {
  return Object.entries(logs).flatMap(([path, content]) => {
    if (!path.endsWith(".jsonl")) return [];
    const lines = String(content).split(/(?<=\n)/);
    return { path, lines, framing: FRAMINGS.find(({ opening }) => opening.test(lines[0] ?? "")) as Framing };
  });
}
