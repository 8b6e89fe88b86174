import { expect, test } from "vitest";
import { json, jsonPieces } from "../packages/cli/src/output/text.js";
import { gather } from "../packages/cli/src/threads/gather.js";
import { findFiles, scanFiles } from "../packages/core/src/index.js";
import { claude } from "../packages/parser-claude/src/index.js";
import { response } from "../packages/parser-claude/test/lines.js";
import { folder } from "./support/files.js";
import { A } from "./support/samples.js";

test.each([0, 1, 64, 65, 200])("JSON of %i rows is the same in pieces, and each is whole lines", (length) => {
  const rows = Array.from({ length }, (_, at) => ({ key: { rows: `\u202e${at}` }, rows: [0] }));
  const answer = { by: ['\n  "rows": [\n    0\n'], rows, total: { rows: [0] } };
  const pieces = [...jsonPieces(answer)];
  expect(pieces.join("")).toBe(json(answer, 2));
  expect(pieces.filter((piece) => !piece.endsWith("\n"))).toEqual([]);
});

test("gathered batches share a buffer, and keep their links and bodies", async () => {
  const parsers = [claude];
  const root = folder({ "a.log": [response("a", A)], "b.log": [response("bb", A), response("c", A)] });
  const scans = await scanFiles((await findFiles([root], { parsers })).files, parsers);
  const batches = scans.flatMap((scan) => scan.batches);
  const contents = () => batches.map(({ links, body }) => [[...links], [...body]]);
  const before = contents();
  gather(scans);
  expect(contents()).toEqual(before);
  expect(new Set(batches.flatMap(({ links, body }) => [links.buffer, body.buffer])).size).toBe(1);
});
