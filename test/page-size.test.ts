import { expect, test } from "vitest";
import { Home } from "../bench/corpus/home.js";
import { WRITERS } from "../bench/corpus/index.js";
import { Explorer } from "../packages/cli/src/page/explorer.js";
import { dataOf, fitted } from "../packages/cli/src/page/report-page.js";
import { pageView } from "../packages/cli/src/page/view.js";
import { folder } from "./support/files.js";
import { read } from "./support/library.js";

const home = new Home(folder(), 3, 10);
for (let run = 0; run < 2600; run++) WRITERS.claudeStdout(home, 1);
const { spend, total } = await read(home.root, { layout: "{kind}/{team}/{job}", timezone: "UTC" });
const whole = () => dataOf(spend, { timezone: "UTC" });
const wholeBytes = fitted(whole()).text.length;

test.each([
  [1, []],
  [0.95, ["Only 2,000 sessions are listed"]],
  [0.75, ["Only 2,000", "Values of job beyond 200"]],
  [0.6, ["Only 2,000", "merged into months"]],
])("a page with room for %f of its data says what it merged, and keeps its totals", (part, said) => {
  const { data, text } = fitted(whole(), wholeBytes * part);
  const explorer = new Explorer(data);
  expect(text.length).toBeLessThanOrEqual(wholeBytes * part);
  expect(explorer.total).toMatchObject({ knownUsd: total.knownUsd, tokens: total.tokens, records: total.records });
  const view = pageView(explorer);
  expect([view.includes("coarsened"), view.includes("2,600 sessions")]).toEqual([said.length > 0, true]);
  for (const words of said) expect(view).toContain(words);
});
