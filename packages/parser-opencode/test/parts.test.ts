import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PRIVATE_MARKER, readerFor, temporaryFolder } from "@tollbook/core/testing";
import { readDatabase, writeDatabase } from "@tollbook/sqlite";
import { expect, test } from "vitest";
import { OPENCODE } from "../src/dialect.js";
import { opencode } from "../src/index.js";
import { readParts } from "../src/parts.js";
import { database, message } from "./lines.js";

const A = [1000, 7000, 0, 200];
const state = { input: { tool: "decoy" }, output: PRIVATE_MARKER };

function withParts(parts) {
  const path = join(temporaryFolder({ db: database({ v1: [message("msg_1", A)] }) }), "db");
  writeDatabase(path, 0, (connection) => {
    connection.exec("pragma store.synchronous = off; begin; create table store.part (message_id text, data text)");
    for (const part of parts) connection.run("insert into part values ('msg_1', ?)", [JSON.stringify(part)]);
    connection.exec("commit");
  });
  return path;
}

const toolsOf = (parts) =>
  readDatabase(withParts(parts), (opened) => readParts(opened, null, OPENCODE).tools.get("msg_1"));

test.each([
  { type: "tool", tool: "read", callID: "c", state },
  { type: "tool", callID: "c", tool: "read", state },
  { type: "tool", callID: "c".repeat(92), tool: "a_name_across_the_cut", state },
  { type: "tool", state, tool: "read" },
  { state, tool: "read", type: "tool" },
  { type: "tool", tool: "größe", state },
])("a tool is named wherever its key stands, and in order (%#)", (part) => {
  const others = [{ type: "text", text: '"tool":' }, { reason: "stop" }];
  expect(toolsOf([...others, part, { type: "tool", tool: "bash" }])).toEqual([part.tool, "bash"]);
});

test("each page of parts is read once", () => {
  const parts = Array.from({ length: 4001 }, () => ({ type: "step-start" }));
  parts[1999] = { type: "tool", tool: "a" };
  parts[2000] = { tool: "b" };
  parts[4000] = { type: "tool", tool: "c" };
  expect(toolsOf(parts)).toEqual(["a", "b", "c"]);
});

test("damage among the parts is a warning, and the messages still count", async () => {
  const bytes = readFileSync(withParts([{ type: "tool", tool: "read", state }]));
  // The table was made last, so it has the last page.
  const db = bytes.fill(0xff, bytes.length - bytes.readUInt16BE(16));
  const { counts, problems, total } = await readerFor(opencode)({ db });
  expect([counts, total.lowerBound]).toEqual([A, false]);
  expect(problems).toMatchObject([{ severity: "warning", code: "damaged-file" }]);
});
