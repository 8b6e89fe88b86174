import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { at, jsonLines, PRIVATE_MARKER, readerFor, sum, temporaryFolder } from "@tollbook/core/testing";
import { describe, expect, test } from "vitest";
import { droid } from "../src/index.js";
import {
  completion,
  header,
  init,
  MODEL,
  prompt,
  reply,
  result,
  run,
  settings,
  store,
  tokenUsage,
  toolCall,
  uuid,
} from "./lines.js";

const read = readerFor(droid);
const gapsOf = ({ total }) => Object.fromEntries(Object.entries(total.gaps).filter(([, count]) => count));

const A = [10, 1000, 200, 30];
const B = [11, 1200, 210, 40];
const NONE = [0, 0, 0, 0];
const [S, T] = [uuid(1), uuid(2)];
const SETTINGS = `${S}.settings.json`;

describe("a session's total", () => {
  test("is one record, with the transcript's place and last response", async () => {
    const { records, counts, total } = await read(store(S, A, [prompt(1), reply(2), prompt(3), reply(4), prompt(5)]));
    expect(records).toMatchObject([
      { session: S, model: MODEL, effort: "high", detail: "total", time: at(4), directory: "/work/shop" },
    ]);
    expect([counts, total.reportedUsd, total.lowerBound]).toEqual([A, null, false]);
    expect(JSON.stringify(records)).not.toContain(PRIVATE_MARKER);
  });

  test.each([
    [B, A, A],
    [A, B, A],
    [A, A, B],
  ])("is the largest of the settings, the backup and stdout (%#)", async (own, backup, printed) => {
    const files = { ...store(S, own), [`${SETTINGS}.bak`]: settings(backup), log: run(S, printed), r: result(S, A) };
    const { records, counts } = await read(files);
    expect([records.length, counts]).toEqual([1, B]);
  });

  test("has the settings' model, although the backup and stdout are older", async () => {
    const older = { [`${SETTINGS}.bak`]: settings(A, { model: "gpt-5.5" }), log: run(S, A, "gpt-5.4") };
    const root = temporaryFolder({ ...older, [SETTINGS]: settings(B) });
    for (const name of Object.keys(older)) utimesSync(join(root, name), 1e9, 1e9);
    expect((await read(root)).by("model")).toEqual({ [MODEL]: B });
  });

  test("is the backup's where the settings file is torn", async () => {
    const { by } = await read({ [SETTINGS]: '{"mod', [`${SETTINGS}.bak`]: settings(A) });
    expect(by("model")).toEqual({ [MODEL]: A });
  });

  test("is dated by a later response than stdout has", async () => {
    const { records } = await read({ ...store(S, B, [reply(4), reply(90_000)]), log: run(S, A) });
    expect(records).toMatchObject([{ time: at(90_000) }]);
  });

  test("is dated by a transcript that lacks its first line", async () => {
    const { records } = await read({ [SETTINGS]: settings(A), [`${S}.jsonl`]: [prompt(1), reply(2)] });
    expect(records).toMatchObject([{ time: at(2) }]);
  });

  test("is not taken for another's where both files were given one name", async () => {
    const [first, second] = [settings(A), settings(B, { providerLockTimestamp: at(50) })];
    const { counts } = await read({ "a/usage.json": first, "b/usage.json": second, "c/usage.json": second });
    expect(counts).toEqual(sum(A, B));
  });

  test("warns if its counts have other names", async () => {
    const outcome = await read({ [SETTINGS]: { model: MODEL, tokenUsage: { prompt: 5 } } });
    expect([outcome.codes, gapsOf(outcome)]).toEqual([["format-drift"], { unmeasured: 1 }]);
  });
});

describe("stdout", () => {
  test("gives the model, the place and the last response's time", async () => {
    expect((await read({ log: run(S, A) })).records).toMatchObject([
      { model: MODEL, effort: "high", directory: "/work/shop", time: at(4) },
    ]);
    expect((await read({ log: [init(S), completion(S, A)] })).records).toMatchObject([{ model: MODEL, time: at(9) }]);
  });

  test("as one result has only the launch model", async () => {
    expect((await read({ r: result(S, A) })).records).toMatchObject([{ model: null, session: S }]);
    expect((await read({ r: result(S, A) }, { model: "gpt-5.5" })).by("model")).toEqual({ "gpt-5.5": A });
  });

  test("keeps apart two runs that write at once", async () => {
    const outcome = await read({ log: [init(S), init(T, "gpt-5.5"), completion(S, A), completion(T, B)] });
    expect([outcome.by("model"), outcome.total.gaps.unmeasured ?? 0]).toEqual([{ [MODEL]: A, "gpt-5.5": B }, 0]);
  });

  test.each([
    ["an init line with a uuid", { ...init(S), uuid: "u" }],
    ["an init line with servers", { ...init(S), mcp_servers: [] }],
    ["an init line with no effort", { ...init(S), reasoning_effort: undefined }],
    ["a result with no credits", { ...result(S, A), usage: { input_tokens: 1, output_tokens: 1 } }],
    ["a tool call with no time", { ...toolCall(S, 1), timestamp: undefined }],
    ["a message that names its model otherwise", { ...reply(1), message: { role: "assistant", model: MODEL } }],
  ])("is not %s", async (_, line) => {
    expect((await read({ log: [line] })).files.read).toBe(0);
  });
});

describe("work with no total is unmeasured", () => {
  const killed = run(S, A).slice(0, -1);

  test.each([
    ["a run that was killed after its first line", { log: [init(S)] }],
    ["a run that was killed later", { log: killed }],
    ["the middle of a run", { log: killed.slice(1) }],
    ["a second run in one file", { log: [...run(S, A), init(S)] }],
    ["a second run in another file", { first: run(S, A), second: [init(S)] }],
    ["a run that answered and counted zero", { log: run(S, NONE) }],
    ["a transcript", { log: [header(S), prompt(1), reply(2)] }],
    ["a transcript whose settings have zeros", store(S, NONE)],
    ["a fork whose last copied message is lost", { log: [header(S, { forkedAtMessageId: "m0" }), reply(2)] }],
  ])("%s", async (_, files) => {
    expect(gapsOf(await read(files))).toEqual({ unmeasured: 1 });
  });

  test.each([
    ["a killed run with its settings", { log: killed, [SETTINGS]: settings(A) }],
    ["a transcript with stdout", { log: run(S, A), transcript: [header(S), reply(2)] }],
    ["a session with no response", store(S, NONE, [prompt(1)])],
    ["a run that ended with no response", { log: [init(S), completion(S, NONE)] }],
  ])("but not %s", async (_, files) => {
    expect(gapsOf(await read(files))).toEqual({});
  });

  test("a completion with no counts warns, unless the settings have them", async () => {
    expect((await read({ log: run(S, undefined) })).codes).toEqual(["format-drift"]);
    expect((await read({ log: run(S, undefined), [SETTINGS]: settings(A) })).codes).toEqual([]);
  });
});

describe("a fork", () => {
  const copied = [prompt(1), reply(2, "Task", "gpt-5.5"), prompt(3)];
  const origin = { parent: S, forkedAtMessageId: "m3" };

  test("is a session of its own, whose total adds", async () => {
    const { by } = await read({ ...store(S, A), ...store(T, B, [...copied, reply(8)], origin) });
    expect(by("session")).toEqual({ [S]: A, [T]: B });
  });

  test("has no gap for what it copied", async () => {
    expect((await read(store(T, NONE, copied, origin))).records).toEqual([]);
  });
});

describe("a subagent", () => {
  const delegating = [reply(2, "Task"), reply(4), reply(6)];
  const listing = settings(A, {
    childInclusiveTokenUsageBySessionId: { [T]: tokenUsage(B) },
    inclusiveTokenUsage: tokenUsage(sum(A, B)),
  });

  test.each([
    ["the transcript", store(S, A, delegating)],
    ["stdout", { log: [init(S), toolCall(S, 2, "Task"), completion(S, A)] }],
    ["both", { ...store(S, A, delegating), log: [init(S), toolCall(S, 2, "Task"), completion(S, A)] }],
    ["the settings", { [SETTINGS]: listing }],
  ])("in %s is a gap until its own files are read", async (_, files) => {
    const alone = await read(files);
    expect([alone.counts, gapsOf(alone)]).toEqual([A, { "unseen-subagent": 1 }]);
    const whole = await read({ ...files, ...store(T, B, [reply(3)], { callingSessionId: S }) });
    expect([whole.by("session"), gapsOf(whole)]).toEqual([{ [S]: sum(A, B) }, {}]);
  });

  test("is known by its parent's settings alone", async () => {
    const { by } = await read({ [SETTINGS]: listing, [`${T}.settings.json`]: settings(B) });
    expect(by("session")).toEqual({ [S]: sum(A, B) });
  });
});

test("a custom model's label has no price, and a fast model has its tier's", async () => {
  const costOf = async (model) => (await read({ [SETTINGS]: settings(A, { model }) })).total.costUsd;
  expect(await costOf("custom:gpt-5-1")).toBeNull();
  expect(await costOf("gpt-5.5-fast")).toBeGreaterThan(await costOf("gpt-5.5"));
});

test("files with secrets are not opened, and a job with such a name is read", async () => {
  const secrets = ["settings.json", "settings.json.bak", "auth.encrypted", "auth.v2.other", "mcp-oauth.json"];
  const files = Object.fromEntries(secrets.map((name) => [`.factory/${name}`, settings(B)]));
  const { counts } = await read({
    ...files,
    "copy/settings.json": settings(B),
    [`mcp-oauth/${SETTINGS}`]: settings(A),
  });
  expect(counts).toEqual(A);
});

test("the variable replaces the home folder", () => {
  const placesFor = (variables) => droid.usualPlaces({ home: "home", variables });
  expect(placesFor({})).toEqual([join("home", ".factory", "sessions")]);
  expect(placesFor({ FACTORY_HOME_OVERRIDE: "other" })).toEqual([join("other", ".factory", "sessions")]);
});

test("the title is in the transcript beside the settings", async () => {
  const root = temporaryFolder({ [`${S}.jsonl`]: jsonLines(header(S, { title: "Fix the cart" })) });
  const search = async (path) => [JSON.parse(readFileSync(path, "utf8"))];
  expect(await droid.titleOf(S, join(root, SETTINGS), search)).toBe("Fix the cart");
});
