/* A log whose first lines are just like another format's. Kilo's and OpenCode's are such a pair. */
import { describe, expect, test } from "vitest";
import { claude } from "../../parser-claude/src/index.js";
import { response } from "../../parser-claude/test/lines.js";
import { kilo } from "../../parser-kilo/src/index.js";
import { call, database, entry, session, sessionExport, stdout } from "../../parser-kilo/test/lines.js";
import { opencode } from "../../parser-opencode/src/index.js";
import * as original from "../../parser-opencode/test/lines.js";
import { Meter } from "../src/index.js";
import { jsonLines, readerFor, sum } from "../src/testing.js";

const A = [1000, 7000, 0, 200];
const B = [1500, 8000, 50, 300];
const BOTH = sum(A, B);
const entries = [entry("msg_k1", A, { calls: Array(100).fill(call("read")) }), entry("msg_k2", B)];
const run = stdout(...entries);

describe.each([[[claude, opencode, kilo]], [[kilo, opencode, claude]]])(
  "in either order of parsers (%#)",
  (parsers) => {
    const read = readerFor(...parsers);
    const prompt = { info: { id: "msg_k0", sessionID: "ses_k", role: "user" } };

    test.each([
      [{ run }, { kilo: BOTH }],
      [{ db: database([session()], entries) }, { kilo: BOTH }],
      [{ saved: sessionExport(session(), entries) }, { kilo: BOTH }],
      [{ replies: JSON.stringify([prompt, ...entries]) }, { kilo: BOTH }],
      [{ run: [{ level: 30 }, run[0], { level: 30 }, ...run.slice(1)] }, { kilo: BOTH }],
      [{ run: [response("a", A), ...run, response("b", B)] }, { claude: BOTH, kilo: BOTH }],
      [{ run: [...original.step("msg_1", A), response("b", B), ...run] }, { claude: B, opencode: A, kilo: BOTH }],
      [
        { run: original.step("msg_1", A), db: original.database({ v1: [original.message("msg_2", B)] }) },
        { opencode: BOTH },
      ],
    ])("the surer format has all of its log, with no gap (%#)", async (files, expected) => {
      const { by, total, codes } = await read(files);
      expect([by("harness"), codes]).toEqual([expected, []]);
      expect(total).toMatchObject({ unmeasured: 0, lowerBound: false });
    });

    test("an opening that nothing follows stays with the format that read it", async () => {
      const { by, codes } = await read({ run: run.slice(0, 3) });
      expect([by("harness", (row) => row.unmeasured), codes]).toEqual([{ opencode: 1 }, []]);
    });

    test("two such logs in a row keep their own counts", async () => {
      const { by } = await read({ run: [...original.step("msg_1", A), ...run, ...original.step("msg_2", B)] });
      expect(by("harness")).toEqual({ opencode: BOTH, kilo: BOTH });
    });

    test("a meter withdraws what it showed of the opening", async () => {
      const meter = new Meter(parsers);
      const shown = [];
      for (const lines of [run.slice(0, 3), run.slice(3)]) {
        await new Promise((done) => meter.write(jsonLines(lines), done));
        shown.push(meter.spend.report({ by: ["harness"] }).rows.map(({ key }) => key.harness));
      }
      expect(shown).toEqual([["opencode"], ["kilo"]]);
    });
  },
);
