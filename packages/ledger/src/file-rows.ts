/* A file's state without its batches, as one short line of JSON. Every question reads all of these. */
import {
  type ClaimFacts,
  claimFactsOf,
  type FileState,
  NO_RUN_SETTINGS,
  obtain,
  type Problem,
  type RunSettings,
  type Scan,
} from "@tollbook/core";

/** A stored state. Its batches have the ids that follow its own. */
export interface FileRow extends ClaimFacts {
  state: FileState;
  batches: number;
  hasNotes: boolean;
}

/** What many files have in common, and a ledger lists once. */
type Kind = Pick<Scan, "status" | "harnesses"> &
  Pick<FileState, "revisions" | "former" | "unasked"> &
  Pick<FileRow, "measured" | "hasNotes">;

/** `labels` is JSON inside the JSON, so that equal ones are known without parsing them. */
type StoredSettings = { labels?: string; launchModel?: string; replay?: true; timeMs?: number };

/** What few files have. */
interface Rest extends StoredSettings {
  via?: readonly string[];
  path?: string;
  givenBy?: [string, string][];
  earlier?: StoredSettings[];
  ingested?: StoredSettings;
  problems?: Problem[];
  attributes?: Scan["attributes"];
  resumePoint?: Scan["resumePoint"];
  claims?: ClaimFacts["claims"];
}

type Head = [
  id: number,
  absolute: string,
  stamp: string | null,
  modifiedMs: number,
  kind: number,
  batches: number,
  fingerprint: FileState["fingerprint"],
  rest?: Rest,
];

const NONE: never[] = [];

const storedSettings = ({ labels, launchModel, replay, timeMs }: RunSettings): StoredSettings => ({
  ...(labels.size > 0 && { labels: JSON.stringify([...labels]) }),
  ...(launchModel !== null && { launchModel }),
  ...(replay && { replay }),
  ...(timeMs !== undefined && { timeMs }),
});

/** The row for a state that has its batches. */
export function rowOf(id: number, state: FileState): FileRow {
  const { batches } = state.scan;
  return {
    state: { ...state, row: id, scan: { ...state.scan, batches: NONE } },
    batches: batches.length,
    hasNotes: batches.some(({ hasNotes }) => hasNotes),
    ...claimFactsOf(batches),
  };
}

export class FileRows {
  readonly #kinds: (Kind & { scan?: Scan })[];
  readonly #kindTexts: string[];
  readonly #labels = new Map<string, ReadonlyMap<string, string>>();

  constructor(kinds: string) {
    this.#kinds = JSON.parse(kinds);
    this.#kindTexts = this.#kinds.map((kind) => JSON.stringify(kind));
  }

  get kinds(): string {
    return `[${this.#kindTexts.join()}]`;
  }

  /** Whether any stored file is, or ever was, a log of a harness. */
  mentions(harness: string): boolean {
    return this.#kinds.some(({ harnesses }) => harnesses.includes(harness));
  }

  encode({ state, batches, measured, hasNotes, claims }: FileRow): string {
    const { via, absolute, file, scan, revisions, former, unasked, ingested } = state;
    const { status, harnesses } = scan;
    const kind = this.#numberOf({ status, harnesses, revisions, former, unasked, measured, hasNotes });
    const rest: Rest = {
      ...(via.length > 0 && { via }),
      ...(file.path !== absolute && { path: file.path }),
      ...storedSettings(file),
      // Only settings that follow the disk are still their run file's.
      ...(unasked && file.givenBy?.size && { givenBy: [...file.givenBy] }),
      ...(file.earlier && { earlier: file.earlier.map(storedSettings) }),
      ...(ingested && { ingested: storedSettings(ingested) }),
      ...(scan.problems.length > 0 && { problems: scan.problems }),
      ...(scan.attributes && { attributes: scan.attributes }),
      ...(scan.resumePoint && { resumePoint: scan.resumePoint }),
      ...(claims.length > 0 && { claims }),
    };
    const { row, stamp, modifiedMs, fingerprint } = state;
    const head: Head = [row as number, absolute, stamp, modifiedMs, kind, batches, fingerprint];
    return JSON.stringify(Object.keys(rest).length > 0 ? [...head, rest] : head);
  }

  /** `heads` is what `encode` gave, with commas between. */
  decode(heads: string, take: (row: FileRow) => void): void {
    for (const head of JSON.parse(`[${heads}]`) as Head[]) {
      const kind = this.#kinds[head[4]] as Kind & { scan?: Scan };
      const rest = head[7];
      kind.scan ??= { status: kind.status, harnesses: kind.harnesses, batches: NONE, problems: NONE };
      const state: FileState = {
        via: rest?.via ?? NONE,
        absolute: head[1],
        file: rest
          ? this.#fileOf(rest.path ?? head[1], rest)
          : { path: head[1], labels: NO_RUN_SETTINGS.labels, launchModel: null, replay: false },
        stamp: head[2],
        modifiedMs: head[3],
        fingerprint: head[6],
        revisions: kind.revisions,
        scan:
          rest?.problems || rest?.attributes || rest?.resumePoint
            ? {
                ...kind.scan,
                problems: rest.problems ?? NONE,
                attributes: rest.attributes,
                resumePoint: rest.resumePoint,
              }
            : kind.scan,
        former: kind.former,
        unasked: kind.unasked,
        ingested: rest?.ingested && this.#settingsOf(rest.ingested),
        row: head[0],
      };
      const { hasNotes, measured } = kind;
      take({ state, batches: head[5], hasNotes, measured, claims: rest?.claims ?? NONE });
    }
  }

  #numberOf(kind: Kind): number {
    const text = JSON.stringify(kind);
    if (!this.#kindTexts.includes(text)) this.#kinds[this.#kindTexts.push(text) - 1] = kind;
    return this.#kindTexts.indexOf(text);
  }

  #settingsOf({ labels = "[]", launchModel, replay, timeMs }: StoredSettings): RunSettings {
    const map = obtain(this.#labels, labels, () => new Map(JSON.parse(labels)));
    return { labels: map, launchModel: launchModel ?? null, replay: replay ?? false, timeMs };
  }

  #fileOf(path: string, rest: Rest): FileState["file"] {
    const { labels, launchModel, replay, timeMs } = this.#settingsOf(rest);
    const earlier = rest.earlier?.map((each) => this.#settingsOf(each));
    return { path, labels, launchModel, replay, timeMs, earlier, givenBy: rest.givenBy && new Map(rest.givenBy) };
  }
}
