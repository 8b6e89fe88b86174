/* Checks that a parser reads its own logs and no others. */
import { ALL_SAMPLES, Failure } from "./failure.js";
import { loadSamples } from "./samples.js";
import type { Subject } from "./subject.js";
import { logOf, recordsOf, scanned } from "./ways.js";

const STRANGERS = {
  "an empty file": "",
  "a Markdown file": "# Notes\n\nNothing to see.\n",
  "a CSV of amounts": "Date,Amount\n2027-01-02,3\n",
  "a package.json": '{\n  "name": "app",\n  "version": "1.0.0",\n  "type": "module"\n}\n',
  "a server's JSON log":
    '{"level":30,"time":1798893276565,"msg":"listening","id":7}\n{"type":"error","status":"failed"}\n[]\n{}\n',
};

export async function recognisesItsOwn({ parsers, samples }: Subject): Promise<void> {
  const logs = [];
  for (const sample of samples) {
    const scan = await scanned(sample, parsers);
    const [problem] = scan.problems;
    if (problem) {
      const place = problem.line === null ? "" : ` on line ${problem.line}`;
      throw new Failure(sample.name, `${problem.code}${place}: ${problem.message}`);
    }
    if (scan.status !== "read") throw new Failure(sample.name, "no format recognises it");
    const log = logOf(sample.path, scan);
    assertSound(sample.name, recordsOf([log], parsers));
    logs.push(log);
  }
  const all = recordsOf(logs, parsers);
  assertSound(ALL_SAMPLES, all);
  if (all.records.length === 0) throw new Failure(ALL_SAMPLES, "they hold no usage");
}

function assertSound(sample: string, { records, failures }: ReturnType<typeof recordsOf>): void {
  if (failures[0]) throw new Failure(sample, failures[0]);
  const repeated = records.find(({ id }, at) => id === records[at - 1]?.id);
  if (repeated) throw new Failure(sample, `two records have the id ${repeated.id}`);
}

export async function leavesOthers({ options, parsers }: Subject): Promise<void> {
  const strangers = Object.entries(STRANGERS).map(([path, text]) => ({
    path,
    modifiedMs: 0,
    onDisk: false,
    bytes: Buffer.from(text),
  }));
  const { samples, expectedFiles } = await loadSamples(options.foreign ?? []);
  const withForks = [...parsers, ...(options.outrankedBy ?? [])];
  for (const sample of [...strangers, ...samples, ...expectedFiles]) {
    const { status, harnesses } = await scanned(sample, withForks);
    if (status === "failed" || harnesses.includes(options.parser.harness))
      throw new Failure(sample.path, `it should not be recognised, but is ${status}`);
  }
}
