import { expect, test } from "vitest";
import { unpack } from "../packages/core/src/index.js";
import { observationsIn, readPlainly, scanned } from "../packages/core/src/testing/ways.js";
import { jsonLines, PRIVATE_MARKER, readerFor } from "../packages/core/src/testing.js";
import { codex } from "../packages/parser-codex/src/index.js";
import { answer, line, meta, record, turn, uuid } from "../packages/parser-codex/test/lines.js";

const read = readerFor(codex);

const A = [1000, 0, 0, 100];
const THREAD = uuid(0);
const opening = [meta(THREAD), ...turn(1), answer(), record(THREAD, "r1", A)];
const item = (payload) => line("response_item", payload, 7);
const call = (more) => item({ type: "function_call", ...more });
const sampleOf = (text) => ({ path: "log", modifiedMs: 1, onDisk: false, bytes: Buffer.from(text) });

test.each([
  ["a call", call({ id: "i", name: "exec_command", arguments: PRIVATE_MARKER, call_id: "c" })],
  ["a server's tool", call({ name: "find", namespace: "mcp__tickets", arguments: "" })],
  ["a server that is named last", call({ name: "find", arguments: "", namespace: "mcp__tickets" })],
  ["a long call", call({ name: "find", arguments: "x".repeat(5000), namespace: "mcp__tickets" })],
  ["a name with an escape", call({ name: 'größe "1"', arguments: "" })],
  ["a spawn", call({ name: "spawn_agent", arguments: "", call_id: "c" })],
  ["a custom call", item({ type: "custom_tool_call", status: "completed", call_id: "c", name: "exec", input: "" })],
  ["reasoning", item({ type: "reasoning", encrypted_content: "x".repeat(3000) })],
  ["an answer", item({ type: "message", id: "i", role: "assistant", content: [] })],
])("the start of %s says what the whole line does", async (_, output) => {
  for (const after of [[], [record(THREAD, "r2", A)]]) {
    const sample = sampleOf(jsonLines([...opening, output, ...after]));
    expect(observationsIn(await scanned(sample, [codex]))).toEqual(observationsIn(await readPlainly(sample, [codex])));
  }
});

test("a call is not decoded beyond its name", async () => {
  const broken = JSON.stringify(call({ name: "exec", arguments: "?" })).replace("?", "\\q");
  const text = `${jsonLines(opening)}${broken}\n${jsonLines([record(THREAD, "r2", A)])}`;
  const { batches, problems } = await scanned(sampleOf(text), [codex]);
  expect([problems, batches.flatMap((batch) => unpack(batch)).find(({ id }) => id === "r2").tools]).toEqual([
    [],
    ["exec"],
  ]);
});

const torn = JSON.stringify(call({ name: "exec", arguments: PRIVATE_MARKER })).slice(0, -8);

test("a record that is joined to a torn call counts", async () => {
  const log = `${jsonLines(opening)}${torn}${jsonLines([record(THREAD, "r2", A), ...turn(9)])}`;
  expect((await read({ log })).total.tokens.input).toBe(2000);
});

test("a torn call is a gap, since its response was never counted", async () => {
  expect((await read({ log: `${jsonLines(opening)}${torn}\n` })).total.lowerBound).toBe(true);
});
