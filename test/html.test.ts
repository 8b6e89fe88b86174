import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { Home } from "../bench/corpus/home.js";
import { fill, WRITERS } from "../bench/corpus/index.js";
import { costText } from "../packages/cli/src/output/figures.js";
import { response } from "../packages/parser-claude/test/lines.js";
import { exec } from "../packages/parser-codex/test/lines.js";
import { BROWSERS, launch } from "./support/browsers.js";
import { tollbook } from "./support/cli.js";
import { folder, writeFiles } from "./support/files.js";

const MARKUP = '<img src=x onerror="window.ran=1"><!--<script>';
const LONG = "a-project-whose-name-goes-on-and-on-".repeat(4);

const logs = folder();
for (const [seed, person] of ["ann", "bo"].entries())
  fill(new Home(join(logs, person), 5 + 1000 * seed, 100), [WRITERS.claude, WRITERS.codex], { requests: 1500 });
writeFiles(logs, {
  "ann/odd": [response("odd", [1234, 0, 0, 0], { session: "odd", model: MARKUP, line: { cwd: `/work/${MARKUP}` } })],
  "ann/long": [response("long", [9e8, 0, 0, 0], { session: "long", line: { cwd: `/work/${LONG}` } })],
  "bo/crashed": exec("crashed", [1, 0, 0, 1]).slice(0, 2),
  "bo/cut.json": '{\n  "id": "T-1",\n  "v": 1,\n  "created": 1,\n  "messages": [\n    {"role": "user"',
});
const args = [logs, "--layout", "{person}", "--timezone", "Asia/Kathmandu", "--since", "2026-10-10"];
const path = join(folder(), "report.html");
tollbook([...args, "--output", path]);
const report = (...more) => tollbook([...args, ...more, "--json"]).json;

test("says without its script that it is a part and incomplete, and names no folder or command", () => {
  const html = readFileSync(path, "utf8");
  const text = html.slice(html.indexOf("<main"), html.indexOf("</main>"));
  for (const said of [
    costText(report().total),
    "only a part of the usage: from 2026-10-10",
    "Asia/Kathmandu",
    "Incomplete: 1 of",
  ])
    expect(text).toContain(said);
  expect([html.includes(logs), /tollbook doctor|everything has a price/.test(html)]).toEqual([false, false]);
});

describe.each(BROWSERS)("the page in $browser", (options) => {
  const seen = { requests: [], errors: [] };
  let browser;
  let page;

  beforeAll(async () => {
    browser = await launch(options);
    page = await browser.newPage();
    page.on("request", (request) => seen.requests.push(request.url().split(":")[0]));
    page.on("pageerror", (error) => seen.errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && seen.errors.push(message.text()));
  }, 60_000);
  afterAll(() => browser?.close());
  beforeEach(async () => {
    await page.setViewport({ width: 1280, height: 900 });
    await page.goto(pathToFileURL(path).href);
    await page.waitForSelector("main:not([aria-busy])");
  });

  const control = (id) => `[data-id=${JSON.stringify(id)}]`;
  const click = (id) => page.click(control(id));
  const pick = (table, value) => click(`${table} ${JSON.stringify([value])}`);
  const textOf = (selector) => page.$eval(selector, (element) => element.textContent);

  /** Each row's name, sessions, tokens and cost. */
  async function rowsOf(table) {
    await (await page.$(control(`${table} all`)))?.click();
    return page.$$eval(`[data-by="${table}"] > div > table > tbody > tr:not(.detail)`, (rows) =>
      rows.map(({ cells: [name, ...figures] }) => [
        name.textContent,
        ...figures.slice(0, -1).map(({ dataset }) => Number(dataset.value)),
        figures.at(-2).textContent,
      ]),
    );
  }

  async function expectRows(key, ...where) {
    const { rows } = report("--by", key, ...where);
    const expected = rows.map((row) => [
      row.key[key] ?? "(none)",
      row.sessions,
      row.tokens.total,
      row.knownUsd,
      costText(row),
    ]);
    expect((await rowsOf(key)).sort()).toEqual(expected.sort());
  }

  test("has the rows of the JSON, by day, week and month too", async () => {
    for (const key of ["model", "project", "person", "day"]) await expectRows(key);
    for (const unit of ["week", "month"]) {
      await click(`unit ${unit}`);
      await expectRows(unit);
    }
    const bars = await page.$$eval(".bars button", (all) => all.map((bar) => bar.ariaLabel));
    expect(bars).toEqual(report("--by", "month").rows.map((row) => `${row.key.month}: ${costText(row)}`));
  });

  test("is narrowed by a bar and by rows, as --where is, until the filters are removed", async () => {
    await click("unit month");
    await click("bar 2026-12");
    await pick("person", "bo");
    await pick("project", "webshop");
    const where = ["month=2026-12", "person=bo", "project=webshop"].flatMap((each) => ["--where", each]);
    expect(await textOf("#cost")).toBe(costText(report(...where).total));
    await expectRows("model", ...where);
    await expectRows("project", ...where.slice(0, 4));
    expect(await page.$$eval(".filter", (all) => all.map((each) => each.textContent))).toEqual([
      "Month: 2026-12 ×",
      "Person: bo ×",
      "Project: webshop ×",
    ]);
    await click("filter month");
    await expectRows("harness", ...where.slice(2));
    await click("clear");
    expect(await textOf("#cost")).toBe(costText(report().total));
  });

  test("is narrowed by a range of days", async () => {
    await page.$eval(control("to"), (input) => {
      input.value = "2026-11-15";
      input.dispatchEvent(new Event("input", { bubbles: true }));
    });
    await expectRows("model", "--until", "2026-11-15");
  });

  test("finds a session by its whole id, and opens it onto explain's split", async () => {
    const [{ key, project }] = tollbook(["sessions", ...args, "--sort", "first", "--json"]).json.rows;
    await page.type(control("session search"), key.session);
    expect((await rowsOf("session")).map(([name]) => name)).toEqual([expect.stringContaining(project)]);
    await page.click('[data-by="session"] tbody .cost');
    const parts = await page.$$eval("[data-part]", (rows) =>
      rows.map((row) => [row.dataset.part, Number(row.cells[1].dataset.value)]),
    );
    const { causes, kinds } = tollbook(["explain", ...args, "--where", `session=${key.session}`, "--json"]).json;
    const expected = [
      ...Object.entries(causes).map(([name, { costUsd }]) => [name, costUsd]),
      ...Object.entries(kinds),
    ];
    expect(parts).toEqual(expected.filter(([, usd]) => usd > 0));
  });

  test("never ranks or draws an unknown cost as the cheapest", async () => {
    const costs = async () => (await rowsOf("session")).map((row) => row.at(-1));
    expect((await costs()).slice(0, 2).sort()).toEqual(["no price", "unmeasured"]);
    await click("session sort cost");
    expect((await costs()).slice(-2).sort()).toEqual(["no price", "unmeasured"]);
    await pick("model", MARKUP);
    const drawn = await page.$$eval(`${control("bar 2026-12-15")} rect`, (all) =>
      all.map((each) => each.getAttribute("class")),
    );
    expect([drawn, await textOf('[data-by="model"] th.share')]).toEqual([["unknown"], "Share of known cost"]);
  });

  test("gives the chart to a keyboard", async () => {
    await page.focus('.bars [tabindex="0"]');
    await page.keyboard.press("Home");
    await page.keyboard.press("Enter");
    const [first] = report().rows;
    expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe(`${first.key.day}: ${costText(first)}`);
    expect(await textOf("#cost")).toBe(costText(first));
  });

  test("keeps markup as text, requests nothing, and shows every cost on a small phone", async () => {
    await page.setViewport({ width: 320, height: 640 });
    await pick("project", LONG);
    await page.click('[data-by="session"] tbody .cost');
    await click("clear");
    expect((await rowsOf("project")).map(([name]) => name)).toEqual(expect.arrayContaining([MARKUP, LONG]));
    const state = await page.evaluate(() => {
      const { clientWidth, scrollWidth } = document.documentElement;
      const cut = [...document.querySelectorAll(".cost, #cost")].filter(
        (each) => each.getBoundingClientRect().right > clientWidth,
      );
      return [window.ran ?? null, document.images.length, cut.length, scrollWidth - clientWidth];
    });
    expect(state).toEqual([null, 0, 0, 0]);
    expect([seen.requests.filter((scheme) => scheme !== "file" && scheme !== "data"), seen.errors]).toEqual([[], []]);
  });
});
