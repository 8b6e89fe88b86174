import { join } from "node:path";
import { Home } from "../../bench/corpus/home.js";
import { WRITERS } from "../../bench/corpus/index.js";
import * as amp from "../../packages/parser-amp/test/lines.js";
import * as antigravity from "../../packages/parser-antigravity/test/lines.js";
import * as claude from "../../packages/parser-claude/test/lines.js";
import * as cline from "../../packages/parser-cline/test/lines.js";
import * as codex from "../../packages/parser-codex/test/lines.js";
import * as copilot from "../../packages/parser-copilot/test/lines.js";
import * as cursor from "../../packages/parser-cursor/test/lines.js";
import * as droid from "../../packages/parser-droid/test/lines.js";
import * as gemini from "../../packages/parser-gemini/test/lines.js";
import * as kilo from "../../packages/parser-kilo/test/lines.js";
import * as opencode from "../../packages/parser-opencode/test/lines.js";
import * as pi from "../../packages/parser-pi/test/lines.js";
import * as qwen from "../../packages/parser-qwen/test/lines.js";
import { at, countsOf, folder, sum, writeFiles } from "./files.js";

export const A = [1000, 0, 0, 100];
export const B = [200, 1000, 0, 300];
export const BOTH = sum(A, B);

const thread = codex.uuid(0);

/** For each harness, logs in JSON lines that each hold the requests A and B, and nothing in common with another. */
export const LINE_LOGS = {
  "claude transcript": [
    claude.prompt(undefined, "t"),
    claude.response("t1", A, { session: "t" }),
    claude.prompt(undefined, "t"),
    claude.response("t2", B, { session: "t" }),
  ],
  "claude stdout": [
    claude.init("i"),
    claude.streamed("s1", A),
    claude.streamed("s2", B),
    claude.result(claude.modelUsage(BOTH, 1), BOTH),
  ],
  "codex rollout": [
    codex.meta(thread),
    ...codex.turn(1),
    codex.answer(),
    codex.record(thread, "r1", A),
    codex.tokenCount(A, A),
    codex.answer(),
    codex.record(thread, "r2", B),
  ],
  "codex stdout": [...codex.exec("x", A), ...codex.exec("x", BOTH)],
  "amp stdout": amp.run("T-1", [amp.streamed("T-1", A), amp.streamed("T-1", B)]),
  "cursor stdout": [...cursor.run("r1", A), ...cursor.run("r2", B)],
  "antigravity stdout": [
    antigravity.init("g"),
    antigravity.step("g", 1, A),
    antigravity.step("g", 3, B),
    antigravity.result("g", BOTH),
  ],
  "antigravity transcript": [antigravity.transcribed(5, A), antigravity.transcribed(7, B)],
  "gemini chat": [
    gemini.header("chat"),
    gemini.prompt(),
    gemini.reply("m1", A),
    gemini.prompt(),
    gemini.reply("m2", B),
  ],
  "gemini stdout": [...gemini.stream("s", { [gemini.MODEL]: A }), ...gemini.stream("s", { [gemini.MODEL]: B }, 20, 29)],
  "opencode stdout": [...opencode.step("msg_1", A), ...opencode.step("msg_2", B)],
  "cline stdout": [cline.begin("c", 1), cline.used("c", 2, A), cline.used("c", 3, B), cline.result(4, BOTH)],
  "pi session": pi.session("p1", [pi.prompt(1), pi.reply(2, A), pi.reply(3, B)]),
  "pi stdout": pi.run("p2", [pi.prompt(11), pi.reply(12, A), pi.reply(13, B)]),
  "droid stdout": [...droid.run(droid.uuid(101), A), ...droid.run(droid.uuid(102), B)],
  "copilot events": [copilot.start("c"), ...copilot.request(1, A), ...copilot.request(2, B), copilot.shutdown(3, BOTH)],
  "copilot spans": [copilot.span("o", 11, A), copilot.span("o", 12, B)],
  "kilo stdout": kilo.stdout(kilo.entry("msg_k1", A), kilo.entry("msg_k2", B)),
  "qwen chat": [qwen.prompt(), qwen.reply("q1", A), qwen.prompt(), qwen.reply("q2", B, 2)],
  "qwen stdout": [qwen.init("q"), qwen.streamed("q1", A, "q"), qwen.streamed("q2", B, "q"), qwen.result(BOTH, "q")],
};

/** The same as whole documents. */
export const DOCUMENTS = {
  "amp thread": amp.thread("T-2", [amp.reply(1, A), amp.reply(3, B)]),
  "gemini document": gemini.document("d", { [gemini.MODEL]: BOTH }),
  "gemini claim": { status: "done", usage: { input_tokens: 1200, cache_read_input_tokens: 1000, output_tokens: 400 } },
  "opencode export": opencode.sessionExport(opencode.session("ses_2"), [
    opencode.message("msg_3", A),
    opencode.message("msg_4", B),
  ]),
  // More than a minute from stdout, or the two would pair.
  "cline messages": cline.messageFile(cline.sessionAt(900), [cline.reply(901, A), cline.reply(902, B)]),

  "droid settings": droid.settings(BOTH),
  "droid result": droid.result(droid.uuid(103), BOTH),
  "copilot usage file": copilot.usageFile(BOTH, { started: 20 }),
  "kilo export": kilo.sessionExport(kilo.session("ses_k2"), [
    kilo.entry("msg_k3", A, { session: "ses_k2" }),
    kilo.entry("msg_k4", B, { session: "ses_k2" }),
  ]),
};

const others = () => ({
  // A row with the counts of a run on stdout would be that run.
  "cursor export": cursor.csv([
    cursor.HEADER,
    cursor.row(at(-400_000), sum(A, [1, 0, 0, 0]), "0.1"),
    cursor.row(at(-400_001), sum(B, [-1, 0, 0, 0]), "Free"),
  ]),
  "opencode database": opencode.database({ v1: [opencode.message("msg_5", A)], v2: [opencode.message("msg_6", B)] }),
});

/** A folder for each harness, with every sample above and some generated sessions, under names that say nothing. */
export function writeAllHarnesses(seed = 1) {
  const root = folder();
  const served = {};
  for (const [index, [name, content]] of Object.entries({ ...LINE_LOGS, ...DOCUMENTS, ...others() }).entries()) {
    const [harness] = name.split(" ");
    writeFiles(root, { [`${harness}/file-${index}`]: content });
    served[harness] = sum(served[harness] ?? [0, 0, 0, 0], BOTH);
  }
  // A generated export would cover the days of Cursor's stdout, which draws a warning.
  for (const [index, [name, write]] of Object.entries(WRITERS)
    .filter(([each]) => each !== "cursor")
    .entries()) {
    const harness = name.replace(/Stdout|Otlp/, "");
    const home = new Home(join(root, harness), seed * 100 + index, 3000);
    for (let sessions = 0; sessions < 3; sessions++) write(home, 5);
    served[harness] = sum(served[harness], countsOf({ tokens: home.served }));
  }
  return { root, served };
}
