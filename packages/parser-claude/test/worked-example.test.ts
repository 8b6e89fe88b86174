/* The worked example in this package's README. Its tables are read from the page, so the two cannot drift apart. */
import { readFileSync } from "node:fs";
import { readerFor } from "@tollbook/core/testing";
import { expect, test } from "vitest";
import { claude } from "../src/index.js";
import { counter, modelUsage, response } from "./lines.js";

const read = readerFor(claude);

const page = readFileSync(new URL("../README.md", import.meta.url), "utf8");
const example = page.split(/^## /m).find((section) => section.startsWith("A worked example")) ?? "";

const cellsOf = (row: string): string[] =>
  row
    .split("|")
    .slice(1, -1)
    .map((cell) => cell.trim().replaceAll("`", ""));
const numberIn = (cell: string): number => Number(cell.replace(/[$,]/g, ""));

/** Each table's rows, without its heading. */
const [log, afterFour, afterFive] = (example.match(/(?:^\|.*\n)+/gm) ?? []).map((table) =>
  table.trim().split("\n").slice(2).map(cellsOf),
);

const lines = log.map(([line, what, input, output, usd]) => {
  const counts = [numberIn(input), 0, 0, numberIn(output)];
  if (what.includes("cost-state")) return counter(modelUsage(counts, numberIn(usd)));
  return response(/msg_\w+/.exec(what)?.[0], counts, { second: numberIn(line), final: !what.includes("no stop") });
});

/** The records of the first lines and their sum, in the columns of the page's tables. */
async function rowsAfter(count: number) {
  const { records, total } = await read({ s: lines.slice(0, count) });
  const figuresOf = ({ tokens, estimatedUsd, costUsd }) => [tokens.input, tokens.output, estimatedUsd, costUsd];
  const nameOf = ({ id, detail }) => (detail === "total" ? "total" : /msg_\w+/.exec(id)?.[0]);
  return Object.fromEntries([
    ...records.map((record) => [nameOf(record), figuresOf(record)]),
    ["Sum", figuresOf(total)],
  ]);
}

const asPrinted = (table: string[][]) =>
  Object.fromEntries(table.map(([name, ...figures]) => [name, figures.map(numberIn)]));

test("a response counts once, the counter's remainder is a record, and its dollars are shared", async () => {
  expect(await rowsAfter(4)).toEqual(asPrinted(afterFour));
});

test("a request after the last reading takes the remainder's place, and the rest of it is estimated", async () => {
  expect(await rowsAfter(5)).toEqual(asPrinted(afterFive));
  const { records } = await read({ s: lines });
  expect(records.at(-1)).toMatchObject({ reportedUsd: 0.04, uncoveredTokens: { input: 45_000, output: 1000 } });
});

test("a later reading brings the remainder back", async () => {
  const { counts, records } = await read({ s: [...lines, counter(modelUsage([95_000, 0, 0, 7000], 0.52))] });
  expect(counts).toEqual([95_000, 0, 0, 7000]);
  expect(records.filter(({ detail }) => detail === "total")).toMatchObject([{ tokens: { input: 5000, output: 1000 } }]);
});
