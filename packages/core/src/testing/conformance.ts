import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { checkParser, type Parser } from "../contract/parser.js";
import { Finder } from "../find/finder.js";
import { claimantsOf } from "../read/claimants.js";
import type { Log, Scan } from "../read/scan.js";
import { isJsonLines, logOf, observationsIn, readPlainly, recordsOf, type Sample, scanned } from "./ways.js";

export interface ConformanceOptions {
  parser: Parser;
  /** Files, or folders of them. Each must be an undamaged log of this harness. */
  samples: readonly string[];
  /** Other harnesses' logs, which the parser must leave alone. */
  foreign?: readonly string[];
  /** Default: 1. */
  seed?: number;
  /** Tries of each property. Default: 40. */
  runs?: number;
}

export interface ConformanceCheck {
  name: string;
  /** Rejects if the parser fails the check. */
  run(): Promise<void>;
}

const STRANGERS = [
  "",
  "# Notes\n\nNothing to see.\n",
  "Date,Amount\n2027-01-02,3\n",
  '{\n  "name": "app",\n  "version": "1.0.0",\n  "type": "module"\n}\n',
  '{"level":30,"time":1798893276565,"msg":"listening","id":7}\n{"type":"error","status":"failed"}\n[]\n{}\n',
];

async function load(paths: readonly string[]): Promise<Sample[]> {
  const finder = new Finder({ parsers: [] });
  await finder.search(paths);
  // A file that a log reads as its neighbour has a name that starts with a dot.
  return finder.files
    .filter(({ path }) => !/[\\/]\.[^\\/]+$/.test(path))
    .map((found) => ({ ...found, bytes: readFileSync(found.path) }));
}

const cutAt = (bytes: Buffer, cuts: readonly number[]): Buffer[] =>
  [0, ...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b)].map((start, at, starts) =>
    bytes.subarray(start, starts[at + 1]),
  );

/** Spread evenly, where fast-check's own numbers favour the ends of their range. */
const position = fc.noBias(fc.nat());

class Suite {
  readonly #options: ConformanceOptions;
  readonly #parsers: readonly Parser[];
  readonly #samples: Sample[];

  constructor(options: ConformanceOptions, samples: Sample[]) {
    this.#options = options;
    this.#parsers = [options.parser];
    this.#samples = samples;
  }

  async recognisesItsOwn(): Promise<void> {
    const logs = await this.#logs();
    for (const { file, scan } of logs)
      assert.deepEqual([scan.status, scan.problems], ["read", []], `${file.path} should be read without a problem`);
    const { records, failures } = recordsOf(logs, this.#parsers);
    assert.deepEqual(failures, []);
    assert.ok(records.length > 0, "the samples should hold some usage");
    assert.equal(new Set(records.map(({ id }) => id)).size, records.length, "no two records should have one id");
  }

  async leavesOthers(): Promise<void> {
    const strangers = STRANGERS.map((text, at) => ({
      path: `stranger-${at}`,
      modifiedMs: 0,
      onDisk: false,
      bytes: Buffer.from(text),
    }));
    for (const sample of [...strangers, ...(await load(this.#options.foreign ?? []))]) {
      assert.equal((await scanned(sample, this.#parsers)).status, "ignored", `${sample.path} should not be recognised`);
    }
  }

  anyChunking(): Promise<void> {
    return this.#forSamples(this.#samples, fc.array(position, { maxLength: 60 }), async (sample, cuts) => {
      const [cut, whole] = [
        await scanned(sample, this.#parsers, cutAt(sample.bytes, cuts)),
        await scanned(sample, this.#parsers),
      ];
      assert.deepEqual([observationsIn(cut), cut.problems], [observationsIn(whole), whole.problems]);
    });
  }

  async anyOrderAndCopies(): Promise<void> {
    const logs = await this.#logs();
    const expected = recordsOf(logs, this.#parsers);
    const folders = fc.array(fc.uniqueArray(fc.nat(99), { minLength: 1, maxLength: 3 }), {
      minLength: logs.length,
      maxLength: logs.length,
    });
    await this.#assert(folders, async (names) => {
      const copies = logs.flatMap(({ file, scan }, at) =>
        (names[at] ?? []).map((name) => logOf(`${name}/${file.path}`, scan)),
      );
      assert.deepEqual(recordsOf(copies, this.#parsers), expected);
    });
  }

  async fastEqualsPlain(): Promise<void> {
    // The second reading is given the values that are remembered from the first.
    for (const sample of this.#json().flatMap((each) => [each, each])) {
      const plain = observationsIn(await readPlainly(sample, this.#parsers));
      assert.deepEqual(
        observationsIn(await scanned(sample, this.#parsers)),
        plain,
        `${sample.path}: a skipped line or an undeclared field matters`,
      );
      assert.deepEqual(
        observationsIn(await readPlainly(sample, this.#parsers, true)),
        plain,
        `${sample.path}: an undeclared field matters`,
      );
    }
  }

  tornLines(): Promise<void> {
    const samples = this.#json().filter(({ bytes }) => isJsonLines(bytes) && bytes.toString().trim().includes("\n"));
    return this.#forSamples(samples, fc.tuple(position, position), async (sample, [which, kept]) => {
      const lines = sample.bytes.toString().trim().split("\n");
      const at = which % (lines.length - 1);
      const [before, torn, after] = [lines.slice(0, at), lines[at] as string, lines.slice(at + 1)];
      const read = async (tail: string): Promise<unknown> => {
        const scan = await scanned(sample, this.#parsers, [
          Buffer.from(`${before.map((line) => `${line}\n`).join("")}${tail}${after.join("\n")}\n`),
        ]);
        return recordsOf([logOf(sample.path, scan)], this.#parsers);
      };
      assert.deepEqual(
        await read(torn.slice(0, kept % torn.length)),
        await read(""),
        "a line joined to a torn one should still count",
      );
    });
  }

  anyPrefix(): Promise<void> {
    return this.#forSamples(this.#streamed(), position, async (sample, length) => {
      this.#assertNoFailure(
        sample,
        await scanned(sample, this.#parsers, [sample.bytes.subarray(0, length % sample.bytes.length)]),
      );
    });
  }

  anyValues(): Promise<void> {
    const junk = fc.constantFrom(
      "null",
      "-1",
      "1.5",
      '""',
      '"x"',
      '"__proto__"',
      "true",
      "[]",
      "[null]",
      "[[1]]",
      "{}",
      '{"a":null}',
    );
    return this.#forSamples(
      this.#json(),
      fc.array(fc.tuple(position, junk), { minLength: 1, maxLength: 4 }),
      async (sample, changes) => {
        let text = sample.bytes.toString();
        for (const [which, value] of changes) {
          // The old value stays, under another key.
          const keys = [...text.matchAll(/[{,]\s*"[\w$~]+":/g)];
          const key = keys[which % keys.length] as RegExpExecArray;
          text = `${text.slice(0, key.index + key[0].length)}${value},"was":${text.slice(key.index + key[0].length)}`;
        }
        this.#assertNoFailure(sample, await scanned(sample, this.#parsers, [Buffer.from(text)]));
      },
    );
  }

  #assertNoFailure({ path }: Sample, scan: Scan): void {
    assert.deepEqual(recordsOf([logOf(path, scan)], this.#parsers).failures, []);
  }

  #logs(): Promise<Log[]> {
    return Promise.all(this.#samples.map(async (sample) => logOf(sample.path, await scanned(sample, this.#parsers))));
  }

  /** The samples that are read from their bytes, as a store is not. */
  #streamed(): Sample[] {
    return this.#samples.filter(
      ({ bytes, path }) => !claimantsOf(this.#parsers).store.some(({ format }) => format.recognise(bytes, path)),
    );
  }

  #json(): Sample[] {
    return this.#streamed().filter(({ bytes }) => /^[{[]/.test(bytes.toString("latin1", 0, 1)));
  }

  async #forSamples<T>(
    samples: readonly Sample[],
    values: fc.Arbitrary<T>,
    holds: (sample: Sample, value: T) => Promise<void>,
  ): Promise<void> {
    const byPath = new Map(samples.map((sample) => [sample.path, sample]));
    if (samples.length > 0)
      await this.#assert(fc.tuple(fc.noBias(fc.constantFrom(...byPath.keys())), values), ([path, value]) =>
        holds(byPath.get(path) as Sample, value),
      );
  }

  #assert<T>(values: fc.Arbitrary<T>, holds: (value: T) => Promise<void>): Promise<void> {
    return fc.assert(fc.asyncProperty(values, holds), {
      seed: this.#options.seed ?? 1,
      numRuns: this.#options.runs ?? 40,
      includeErrorInReport: true,
    });
  }
}

const CHECKS: [name: string, method: keyof Suite][] = [
  ["recognises its own logs", "recognisesItsOwn"],
  ["leaves other files alone", "leavesOthers"],
  ["observes the same under any chunking", "anyChunking"],
  ["gives the same records for any order and number of copies", "anyOrderAndCopies"],
  ["observes the same on the fast path as on the plain one", "fastEqualsPlain"],
  ["counts a line that is joined to a torn one", "tornLines"],
  ["reads any prefix of a log", "anyPrefix"],
  ["does not fail on a value of the wrong type", "anyValues"],
];

/** What every parser must pass, as checks to hand to any test runner. Run them one at a time. */
export function conformanceChecks(options: ConformanceOptions): ConformanceCheck[] {
  checkParser(options.parser, "the parser");
  return CHECKS.map(([name, method]) => ({
    name,
    run: async () => new Suite(options, await load(options.samples))[method](),
  }));
}

/** Runs all the checks, and rejects at the first that fails. */
export async function conforms(options: ConformanceOptions): Promise<void> {
  for (const { run } of conformanceChecks(options)) await run();
}
