import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { RunFile } from "../config/run-file.js";
import { type LogFile, NO_RUN_SETTINGS, type RunSettings } from "../contract/observation.js";
import type { AttributeLabels } from "../contract/telemetry.js";
import { checkLabelName, PathLayout } from "./layout.js";

export const RUN_FILE = "tollbook-run.yaml";

export interface LabelOptions {
  /** Labels for every log. */
  labels?: Readonly<Record<string, string>> | undefined;
  /** Labels from the leading parts of each file's path below the path it was found under, as `{team}/{job}`. */
  layout?: string | undefined;
  /** Labels from the attributes of OpenTelemetry records, as `{ person: "user.email" }`. No other attribute is kept. */
  attributes?: AttributeLabels | undefined;
}

function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() === true;
  } catch {
    return false;
  }
}

/** Gives each file its labels, launch model and replay mark. */
export class RunSettingsReader {
  /** Every label that the options or a run file met so far declare. */
  readonly labelNames: Set<string>;
  /** By path: the folders and empty files that the layout names, each of which stands for a job. */
  readonly jobs = new Map<string, { file: LogFile; kind: "folder" | "file" }>();
  /** The run files that have been read, by their absolute paths. */
  readonly runFiles = new Map<string, string>();
  /** Stands around the reading of each run file. A watch sets it, to outlive a malformed one. */
  guard = (_path: string, read: () => RunFile): RunFile => read();
  readonly #fixed: Map<string, string>;
  readonly #layout: PathLayout | undefined;
  readonly #attributes: AttributeLabels | undefined;
  readonly #above = new Map<string, RunSettings>();

  constructor({ labels = {}, layout, attributes = {} }: LabelOptions) {
    this.#fixed = new Map(Object.entries(labels).map(([name, value]) => [checkLabelName(name, "--label"), value]));
    this.#layout = layout === undefined ? undefined : new PathLayout(layout);
    const fromAttributes = Object.keys(attributes).map((name) => checkLabelName(name, "--attribute"));
    this.#attributes = fromAttributes.length > 0 ? attributes : undefined;
    this.labelNames = new Set([...this.#fixed.keys(), ...(this.#layout?.names ?? []), ...fromAttributes]);
  }

  /** `outer`, overlaid key by key with the run file in a folder. One from an archive is at `storedAt`. */
  async withRunFile(folder: string, outer: RunSettings, storedAt?: string): Promise<RunSettings> {
    const path = join(folder, RUN_FILE);
    if (!isFile(storedAt ?? path)) return outer;
    const { readRunFile } = await import("../config/run-file.js");
    const { model, labels, replay, time } = this.guard(path, () => readRunFile(path, storedAt));
    const names = [...(labels?.keys() ?? [])];
    for (const name of names) this.labelNames.add(name);
    this.runFiles.set(resolve(path), path);
    const keys = [...(model ? ["model"] : []), ...(replay ? ["replay"] : []), ...names.map((name) => `labels.${name}`)];
    return {
      labels: new Map([...outer.labels, ...(labels ?? [])]),
      launchModel: model ?? outer.launchModel,
      replay: replay ?? outer.replay,
      timeMs: time ? Date.parse(time.includes("T") ? time : `${time}T12:00Z`) : outer.timeMs,
      givenBy: new Map([...(outer.givenBy ?? []), ...keys.map((key) => [key, path] as const)]),
    };
  }

  /** The settings that hold for what is directly inside the folder above a path, so that a log is described alike however it is reached. */
  async above(path: string): Promise<RunSettings> {
    const absolute = resolve(path);
    const folder = dirname(absolute);
    if (folder === absolute) return NO_RUN_SETTINGS;
    const settings = this.#above.get(folder) ?? (await this.withRunFile(folder, await this.above(folder)));
    this.#above.set(folder, settings);
    return settings;
  }

  /** Notes a folder or an empty file, so that a job with no log is missed if the layout names it. */
  expectLogs(path: string, parts: readonly string[], settings: RunSettings, kind: "folder" | "file"): void {
    // A folder's name has no extension to drop, so it is described as a file inside it would be.
    if (this.#layout?.namesPath(parts, kind))
      this.jobs.set(path, { file: this.describe(path, kind === "file" ? parts : [...parts, ""], settings), kind });
  }

  forgetRunFiles(): void {
    this.#above.clear();
  }

  describe(path: string, parts: readonly string[], settings: RunSettings): LogFile {
    const file = this.#labelled(path, parts, settings);
    return this.#attributes ? { ...file, attributes: this.#attributes } : file;
  }

  #labelled(path: string, parts: readonly string[], settings: RunSettings): LogFile {
    const { labels } = settings;
    if (!this.#layout && settings === NO_RUN_SETTINGS)
      return { path, labels: this.#fixed, launchModel: null, replay: false };
    if (!this.#layout && labels.size === 0) return { path, ...settings, labels: this.#fixed };
    const flagged = new Map(this.#fixed);
    this.#layout?.addLabels(parts, flagged);
    if (settings === NO_RUN_SETTINGS) return { path, labels: flagged, launchModel: null, replay: false };
    const overruled = [...flagged].filter(([name, value]) => (labels.get(name) ?? value) !== value);
    const file = { path, ...settings, labels: new Map([...flagged, ...labels]) };
    return overruled.length === 0 ? file : { ...file, flaggedLabels: new Map(overruled) };
  }
}

/** A log as its run files alone describe it. */
export function withoutFlags(file: LogFile): LogFile {
  const labels = [...file.labels].filter(([name]) => file.givenBy?.has(`labels.${name}`));
  return labels.length === file.labels.size && !file.flaggedLabels
    ? file
    : { ...file, labels: new Map(labels), flaggedLabels: undefined };
}
