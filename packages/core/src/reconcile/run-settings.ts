import { compareText, obtain } from "../collections.js";
import { type LogFile, NO_RUN_SETTINGS, type Observation, type RunSettings } from "../contract/observation.js";
import type { Reconciled } from "../contract/reconciled.js";
import { attributeLabelsIn } from "../telemetry/labels.js";

export const hasSettings = (file: LogFile): boolean =>
  file.labels.size > 0 ||
  file.launchModel !== null ||
  file.replay ||
  file.timeMs !== undefined ||
  file.earlier !== undefined;

const earlierFiles = new WeakMap<RunSettings, LogFile>();

/** A file as each of its ingests described it, the last one first. */
export const describedAs = (file: LogFile): LogFile[] => [
  file,
  ...(file.earlier ?? []).map((settings) => {
    if (earlierFiles.get(settings)?.path !== file.path) earlierFiles.set(settings, { ...settings, path: file.path });
    return earlierFiles.get(settings) as LogFile;
  }),
];

const fileOf = ({ file, storedWith }: Observation | Reconciled): LogFile =>
  storedWith === 0 ? file : (describedAs(file)[storedWith] ?? file);

const filesOf = (record: Reconciled): LogFile[] => [...new Set([record, ...record.copies].map(fileOf))];

/** A value that the files of a session disagree on. */
const DISPUTED = null;

function agreeOn<K>(values: Map<K, string | null>, key: K, value: string): void {
  values.set(key, values.has(key) && values.get(key) !== value ? DISPUTED : value);
}

/** The labels and launch model that all of a session's files agree on. */
function agreedBy(files: Iterable<LogFile>): Omit<RunSettings, "replay"> {
  const labels = new Map<string, string | null>();
  const models = new Map<"model", string | null>();
  for (const file of files) {
    for (const [name, value] of file.labels) agreeOn(labels, name, value);
    if (file.launchModel !== null) agreeOn(models, "model", file.launchModel);
  }
  const undisputed = [...labels].filter((label): label is [string, string] => label[1] !== DISPUTED);
  return { labels: new Map(undisputed), launchModel: models.get("model") ?? null };
}

/** Works out the run settings of each of a family's records: from its telemetry, the files it was seen in, and then its session. */
export function runSettingsIn(
  observations: readonly Observation[],
  records: readonly Reconciled[],
): (record: Reconciled) => RunSettings {
  const file = observations[0]?.file;
  const isPlain = (each: Observation | Reconciled): boolean =>
    fileOf(each) === file && !("labels" in each && each.labels);
  // Most families are one file, which has nothing to disagree with.
  return file && observations.every(isPlain) && records.every(isPlain)
    ? () => file
    : settingsAcrossFiles(observations, records);
}

function settingsAcrossFiles(
  observations: readonly Observation[],
  records: readonly Reconciled[],
): (record: Reconciled) => RunSettings {
  const sessionFiles = new Map<string | null, Set<LogFile>>();
  const recordFiles = new Set<LogFile>();
  for (const record of records) {
    for (const file of filesOf(record)) {
      recordFiles.add(file);
      obtain(sessionFiles, record.session, () => new Set()).add(file);
    }
  }
  // A real run's log can be set aside in favour of a fuller one, and its usage is real all the same.
  const realSessions = new Set<string | null>();
  for (const observation of observations) {
    const { session, kind } = observation;
    const file = fileOf(observation);
    sessionFiles.get(session)?.add(file);
    if (!file.replay && !recordFiles.has(file) && (kind === "usage" || kind === "reading")) realSessions.add(session);
  }

  const attributeLabelsOf = attributeLabelsIn(records);
  const agreed = new Map<string | null, Omit<RunSettings, "replay">>();
  const settingsOf = (record: Reconciled): RunSettings => {
    const files = filesOf(record).toSorted((a, b) => compareText(a.path, b.path));
    // Stored usage takes nothing from a later ingest of its own file.
    const ownPath = record.storedWith === 0 ? "" : record.file.path;
    const ofSession =
      record.session === null
        ? NO_RUN_SETTINGS
        : obtain(agreed, `${record.session}\0${ownPath}`, () =>
            agreedBy([...(sessionFiles.get(record.session) ?? [])].filter(({ path }) => path !== ownPath)),
          );
    return {
      labels: new Map([
        ...ofSession.labels,
        ...files.toReversed().flatMap((file) => [...file.labels]),
        ...attributeLabelsOf(record),
      ]),
      launchModel: files.find((file) => file.launchModel !== null)?.launchModel ?? ofSession.launchModel,
      timeMs: files.find((file) => file.timeMs !== undefined)?.timeMs,
      replay: files.every((file) => file.replay) && (record.session === null || !realSessions.has(record.session)),
    };
  };

  let last: { record: Reconciled; settings: RunSettings } | undefined;
  return (record) => {
    if (!last || !seenAlike(record, last.record)) last = { record, settings: settingsOf(record) };
    return last.settings;
  };
}

function seenAlike(a: Reconciled, b: Reconciled): boolean {
  if (a.file !== b.file || a.session !== b.session || a.copies.length !== b.copies.length) return false;
  const isAlike = ({ file, storedWith }: Observation, index: number): boolean =>
    file === b.copies[index]?.file && storedWith === b.copies[index].storedWith;
  return a.storedWith === b.storedWith && a.labels === b.labels && a.copies.every(isAlike);
}
