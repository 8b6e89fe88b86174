import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Home } from "../bench/corpus/home.js";
import { fill, WRITERS } from "../bench/corpus/index.js";
import { response } from "../packages/parser-claude/test/lines.js";
import { tollbook } from "./support/cli.js";
import { folder, writeFiles } from "./support/files.js";

const candidates = process.env.PATH.split(delimiter).flatMap((path) =>
  ["chromium", "chromium-browser", "google-chrome"].map((name) => join(path, name)),
);
const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
const MARKUP = '<img src=x onerror="window.ran=1"><!--<script>';

// A machine with no browser skips this, but CI must have one.
describe.runIf(executablePath || process.env.CI)("the HTML report", () => {
  const logs = fill(new Home(folder(), 5, 100), [WRITERS.claude, WRITERS.codex], { requests: 3000 }).root;
  writeFiles(logs, {
    old: [
      response("old", [1e6, 0, 0, 0], {
        session: "old",
        second: -365 * 86_400,
        model: `</script>/claude-sonnet-5`,
        line: { cwd: `/work/${MARKUP}` },
      }),
    ],
    unpriced: [response("odd", [1234, 0, 0, 0], { session: "odd", model: MARKUP })],
  });
  const args = [logs, "--label", "team=core"];
  const report = (by) => tollbook([...args, "--by", by, "--json"]).json;
  const seen = { requests: [], errors: [] };
  let browser;
  let page;

  beforeAll(async () => {
    const path = join(folder(), "report.html");
    tollbook([...args, "--output", path]);
    browser = await chromium.launch({ executablePath });
    page = await browser.newPage({ viewport: { width: 360, height: 740 }, colorScheme: "dark", offline: true });
    page.on("request", (request) => seen.requests.push(request.url().split(":")[0]));
    page.on("pageerror", (error) => seen.errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && seen.errors.push(message.text()));
    await page.goto(pathToFileURL(path).href);
  });
  afterAll(() => browser?.close());

  const column = (by, index) =>
    page.$$eval(
      `[data-by="${by}"] tbody tr`,
      (rows, at) => rows.map(({ cells }) => cells[at].dataset.value ?? cells[at].textContent),
      index,
    );

  test("has the figures of the JSON", async () => {
    const { total, rows } = report("model");
    const figure = async (id) => Number(await page.getAttribute(`#${id}`, "data-value"));
    expect([await figure("reported"), await figure("unpriced"), await figure("tokens")]).toEqual([
      total.reportedUsd,
      1234,
      total.tokens.total,
    ]);
    expect((await figure("reported")) + (await figure("estimated"))).toBeCloseTo(total.knownUsd, 6);
    expect(await figure("cache-share")).toBe(total.tokens.cacheRead / (total.tokens.total - total.tokens.output));
    expect((await column("model", 3)).map(Number)).toEqual(rows.map(({ knownUsd }) => knownUsd).sort((a, b) => b - a));
    expect(await column("team", 0)).toEqual(["core"]);
    const { stacks } = JSON.parse(await page.textContent("#chart-data"));
    for (const series of Object.values(stacks))
      expect(series.flatMap(({ usd }) => usd).reduce((a, b) => a + b)).toBeCloseTo(total.knownUsd, 3);
  });

  test("sorts a breakdown, and restacks the chart", async () => {
    await page.click('[data-by="project"] th:has-text("Tokens")');
    expect((await column("project", 2)).map(Number)).toEqual(
      report("project")
        .rows.map(({ tokens }) => tokens.total)
        .sort((a, b) => b - a),
    );
    const drawn = () => page.$eval("canvas", (canvas) => canvas.toDataURL());
    const byModel = await drawn();
    await page.click('[data-stack="harness"]');
    expect(await drawn()).not.toBe(byModel);
  });

  test("keeps markup as text, requests nothing, and fits a phone", async () => {
    expect([await column("project", 0), await column("model", 0)]).toEqual([
      expect.arrayContaining([MARKUP]),
      expect.arrayContaining([MARKUP]),
    ]);
    expect(
      await page.evaluate(() => [window.ran, document.images.length, document.documentElement.scrollWidth]),
    ).toEqual([undefined, 0, 360]);
    expect(seen).toEqual({ requests: ["file"], errors: [] });
  });
});
