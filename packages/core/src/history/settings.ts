/* The labels, launch model and replay mark that stored usage keeps, and those that it takes from a later reading. */
import type { Batch } from "../batch/batch.js";
import { repack } from "../batch/repack.js";
import { unpack } from "../batch/unpack.js";
import type { LogFile, Observation, RunSettings } from "../contract/observation.js";
import type { FileState } from "./file-state.js";
import { sameContent } from "./fingerprint.js";
import { contentOf } from "./renamed.js";

const saysNothing = ({ labels, launchModel, timeMs }: RunSettings): boolean =>
  labels.size === 0 && launchModel === null && timeMs === undefined;

/** `settings`, with what only `fallback` says of the log. */
export function filledFrom<Settings extends RunSettings>(settings: Settings, fallback?: RunSettings): Settings {
  if (!fallback || saysNothing(fallback)) return settings;
  return {
    ...settings,
    labels: new Map([...fallback.labels, ...settings.labels]),
    launchModel: settings.launchModel ?? fallback.launchModel,
    timeMs: settings.timeMs ?? fallback.timeMs,
  };
}

/** The same for all of a file's usage, that of earlier ingests too. */
export function filledThroughout(file: LogFile, fallback: RunSettings): LogFile {
  if (saysNothing(fallback) || !file.earlier) return filledFrom(file, fallback);
  return { ...filledFrom(file, fallback), earlier: file.earlier.map((each) => filledFrom(each, fallback)) };
}

const settingsIn = ({ labels, launchModel, replay, timeMs }: RunSettings): RunSettings => ({
  labels,
  launchModel,
  replay,
  timeMs,
});

function sameEntries(a?: ReadonlyMap<string, string>, b?: ReadonlyMap<string, string>): boolean {
  if ((a?.size ?? 0) !== (b?.size ?? 0)) return false;
  return !a?.size || [...a].every(([name, value]) => b?.get(name) === value);
}

const sameSettings = (a: RunSettings, b: RunSettings): boolean =>
  a.launchModel === b.launchModel && a.replay === b.replay && a.timeMs === b.timeMs && sameEntries(a.labels, b.labels);

export const sameFile = (a: LogFile, b: LogFile): boolean =>
  a === b ||
  (a.path === b.path &&
    sameSettings(a, b) &&
    sameEntries(a.givenBy, b.givenBy) &&
    sameEntries(a.flaggedLabels, b.flaggedLabels) &&
    (a.earlier === b.earlier ||
      (a.earlier?.length === b.earlier?.length &&
        a.earlier?.every((each, at) => sameSettings(each, b.earlier?.[at] as RunSettings)) === true)));

/** An observation's `storedWith` for some settings, which are added to the list if it lacks them. */
export function numberIn(earlier: RunSettings[], settings: RunSettings): number {
  return earlier.findIndex((each) => sameSettings(each, settings)) + 1 || earlier.push(settingsIn(settings));
}

/** The file of a state whose content has not changed, as it is found now. */
export function foundAgain({ file, unasked, ingested }: FileState, found: LogFile): LogFile {
  const same = unasked ? filledFrom(found, ingested) : found.path === file.path ? file : { ...file, path: found.path };
  return same.earlier === file.earlier ? same : { ...same, earlier: file.earlier };
}

/** Whether the usage of a state's last reading takes the settings of a later one. */
export function takesSettingsOf(latest: FileState, state: FileState): boolean {
  if (state.unasked) return true;
  const isUnchanged =
    (state.stamp !== null && state.stamp === latest.stamp) || sameContent(state.fingerprint, latest.fingerprint);
  return (
    state.absolute === latest.absolute && isUnchanged && !latest.unasked && (state.file.replay || !latest.file.replay)
  );
}

/**
 * A file's latest state, in which what its `earlier` states held keeps the settings that it was stored with.
 * `previous` is the one that it goes on from, unless it is another log under the same name.
 */
export function withStoredSettings(
  latest: FileState,
  earlier: readonly FileState[],
  previous: FileState | undefined,
): FileState {
  const lastIngest = previous && (previous.unasked ? previous.ingested : settingsIn(previous.file));
  const file = filledFrom(latest.file, lastIngest);
  const keeps = (state: FileState): boolean => !takesSettingsOf(latest, state);
  const keeping = earlier.filter((state) => state.file.earlier || keeps(state));
  const ingested = latest.unasked ? lastIngest : undefined;
  if (keeping.length === 0) return { ...latest, file, ingested };

  const isMoved = previous !== undefined && previous.absolute !== latest.absolute;
  const keyOf = (each: Observation): string => (isMoved ? contentOf(each) : `${each.kind} ${each.id}`);
  const stored = new Map<string, RunSettings | undefined>();
  for (const state of keeping) {
    const own = keeps(state) ? state.file : undefined;
    for (const each of state.scan.batches.flatMap((batch) => unpack(batch)))
      if (!stored.get(keyOf(each))) stored.set(keyOf(each), state.file.earlier?.[each.storedWith - 1] ?? own);
  }
  const unpacked = latest.scan.batches.map((batch) => unpack(batch));
  const settingsOf = (each: Observation): RunSettings | undefined => stored.get(keyOf(each));
  // With nothing new, what the last ingest stored can still be corrected.
  const addsNothing =
    previous?.unasked === false &&
    (latest.unasked || sameSettings(file, previous.file)) &&
    unpacked.every((observations) => observations.every(settingsOf));

  const parts = [...(file.earlier ?? [])];
  const batches = latest.scan.batches.map((batch, at): Batch => {
    const observations = unpacked[at] as Observation[];
    let isMarked = false;
    for (const each of observations) {
      const settings = each.storedWith === 0 ? settingsOf(each) : undefined;
      if (!settings || (addsNothing && settings === previous.file)) continue;
      each.storedWith = numberIn(parts, settings);
      isMarked = true;
    }
    return isMarked ? (repack(batch, observations) as Batch) : batch;
  });
  const marked = { ...latest, scan: { ...latest.scan, batches } };
  const where = { path: file.path, earlier: parts.length > 0 ? parts : undefined };
  return addsNothing
    ? { ...marked, file: { ...previous.file, ...where }, unasked: false }
    : { ...marked, file: { ...file, ...where }, ingested };
}
