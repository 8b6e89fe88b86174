import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { expect, test } from "vitest";
import { Home } from "../bench/corpus/home.js";
import { fill, WRITERS } from "../bench/corpus/index.js";
import { response } from "../packages/parser-claude/test/lines.js";
import { exec } from "../packages/parser-codex/test/lines.js";
import { tollbook } from "./support/cli.js";
import { folder, jsonLines, ROOT, writeFiles } from "./support/files.js";

async function query(exports, sql) {
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(`set TimeZone = 'UTC'; create view exports as select * from '${exports}/*.parquet'`);
  await connection.run(readFileSync(join(ROOT, "sql/merge.sql"), "utf8"));
  return (await connection.runAndReadAll(sql)).getRowsJson();
}

test("overlapping exports, merged by the SQL file, give tollbook's own chargeback", async () => {
  const [team, exports] = [folder(), folder()];
  const exportFor = (person, name) =>
    tollbook([
      "records",
      join(team, person),
      "--label",
      `person=${person}`,
      "--output",
      join(exports, `${name}.parquet`),
    ]);
  fill(new Home(join(team, "a"), 1, 100), [WRITERS.claude, WRITERS.codex, WRITERS.cursor], { requests: 25_000 });
  fill(new Home(join(team, "b"), 2, 100), [WRITERS.gemini], { requests: 300 });
  cpSync(join(team, "a/.codex"), join(team, "b/.codex"), { recursive: true });
  writeFiles(team, {
    "a/growing": [response("grows", [9, 0, 0, 1], { final: false })],
    "b/killed": exec("t"),
    "b/unpriced": [response("odd", [9, 0, 0, 1], { session: "u", model: "acme" })],
  });
  exportFor("b", "b");
  exportFor("a", "a-early");
  appendFileSync(join(team, "a/growing"), jsonLines(response("grows", [9, 0, 0, 700])));
  exportFor("a", "a-late");

  const { rows } = tollbook([team, "--layout", "{person}", "--by", "month,person,project", "--json"]).json;
  const theirs = await query(
    exports,
    "select month, person, project, totalTokens::double, costUsd::double, knownUsd::double, unmeasured::double, lowerBound from chargeback order by 1, 2, 3",
  );
  expect(theirs).toEqual(
    rows.map((row) => [
      ...Object.values(row.key),
      row.tokens.total,
      row.costUsd,
      row.knownUsd,
      row.unmeasured,
      row.lowerBound,
    ]),
  );
  const types = Object.fromEntries(await query(exports, "select column_name, column_type from (describe exports)"));
  expect(types).toMatchObject({
    id: "VARCHAR",
    input: "BIGINT",
    costUsd: "DECIMAL(28,12)",
    time: expect.stringContaining("TIMESTAMP"),
    labels: "MAP(VARCHAR, VARCHAR)",
  });
});

test("an export of nothing is still a table", async () => {
  const exports = folder();
  tollbook(["records", folder(), "--output", join(exports, "none.parquet")]);
  expect(await query(exports, "select count(*)::integer from usage")).toEqual([[0]]);
});
