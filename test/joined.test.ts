import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseLog } from "../packages/core/src/index.js";
import { amp } from "../packages/parser-amp/src/index.js";
import { claude } from "../packages/parser-claude/src/index.js";
import { codex } from "../packages/parser-codex/src/index.js";
import { gemini } from "../packages/parser-gemini/src/index.js";
import { ROOT } from "./support/files.js";

const sample = (name) => readFileSync(join(ROOT, "examples/logs", name), "utf8");
const LOGS = {
  claude: sample("claude/transcript.jsonl"),
  codex: sample("codex/rollout.jsonl"),
  gemini: sample("gemini/chat.jsonl"),
  amp: `${JSON.stringify(JSON.parse(sample("amp/thread.json")))}\n`,
};
const SKIPPABLE = { claude: '"type":"user"', codex: '"response_item"', gemini: '"type":"user"' };

async function outcomeOf(text, chunkBytes = 1 << 20) {
  const bytes = Buffer.from(text);
  // One buffer is used again and again, as a file's reader does.
  function* chunks() {
    const buffer = Buffer.alloc(chunkBytes);
    for (let at = 0; at < bytes.length; at += chunkBytes) yield buffer.subarray(0, bytes.copy(buffer, 0, at));
  }
  const { total, problems } = (await parseLog(chunks(), [claude, codex, gemini, amp])).report();
  return [total.tokens.total, problems.map(({ code, line }) => [code, line])];
}

const pairs = Object.keys(SKIPPABLE).flatMap((torn) =>
  Object.keys(LOGS).flatMap((joined) => (joined === torn ? [] : [[torn, joined]])),
);

test.each(pairs)("a torn %s line with no usage does not swallow the %s log joined to it", async (torn, joined) => {
  const lines = LOGS[torn].split("\n");
  const stump = lines.findLast((line) => line.includes(SKIPPABLE[torn])).slice(0, -5);
  const [[first], [second]] = [await outcomeOf(LOGS[torn]), await outcomeOf(LOGS[joined])];
  for (const chunkBytes of [1 << 20, 100]) {
    const [total, problems] = await outcomeOf(LOGS[torn] + stump + LOGS[joined], chunkBytes);
    expect(total).toBe(first + second);
    // Claude's rule also passes over this chat's second line, so the join itself goes unseen.
    if (torn !== "claude" || joined !== "gemini") expect(problems).toEqual([["damaged-line", lines.length]]);
  }
});
