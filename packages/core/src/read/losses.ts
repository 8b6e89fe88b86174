import { resolve } from "node:path";
import type { Added, Batch, Given, Origin } from "../batch/batch.js";
import { repack } from "../batch/repack.js";
import { groupBy } from "../collections.js";
import { hashOf } from "../contract/names.js";
import { TELEMETRY } from "../contract/telemetry.js";
import type { LogInput } from "./scan.js";

/** Stands for a file in an id that nothing in the file can give. Its last name would not do: jobs' files share those. */
export const fileId = ({ path, onDisk }: LogInput): string => hashOf(onDisk ? resolve(path) : path).slice(0, 16);

/** Where a line or row was lost, and when, if it or its envelope says. */
export interface Loss {
  line: number;
  table: string | null;
  timeMs: number | null;
}

/** What a gap takes from the observation next to it, so that it falls in the same rows. */
const SHARED = ["session", "agent", "directory", "project", "branch"] as const;
/** An id may be as long as any name, and the gap's must fit too. */
const ID_LENGTH = 1024;

/**
 * One file's lost lines and rows, as `damaged` observations. Each is named after the observation before it, or else
 * the one after it, so every copy of the file gives the same id. Lines that are lost in a row are one gap.
 */
export class Losses {
  /** By the observation that each is named after. */
  readonly #gaps = new Map<unknown, { origin: Origin; gap: Loss & Record<string, unknown> }>();
  /** A loss with no observation before it. */
  #waiting: Loss | undefined;
  #origin: Origin | undefined;
  /** The last observation. */
  #given: Given = {};
  #added: Added | undefined;

  /** Notes an observation that was made. */
  follow(origin: Origin, given: Given, added: Added): void {
    this.#origin = origin;
    this.#given = given;
    this.#added = added;
    if (this.#waiting === undefined) return;
    this.#place(this.#waiting, origin, added, "damaged-before");
    this.#waiting = undefined;
  }

  add(loss: Loss, origin: Origin): void {
    if (this.#added && this.#origin?.harness === origin.harness) this.#place(loss, origin, this.#added, "damaged");
    else this.#waiting ??= loss;
  }

  /** The observations so far have been withdrawn. What was lost between them is still lost. */
  startAgain(): void {
    const [first] = this.#gaps.values();
    if (first) this.#waiting = { line: first.gap.line, table: first.gap.table, timeMs: null };
    this.#gaps.clear();
    this.#added = undefined;
  }

  /** They hold nothing else, so a history can withdraw them alone. `origin` is the current format's. */
  batches(input: LogInput, origin: Origin): Batch[] {
    if (this.#gaps.size === 0 && this.#waiting === undefined) return [];
    const all = [...this.#gaps.values()];
    if (this.#waiting) {
      const { timeMs } = this.#waiting;
      const when = { timeMs: timeMs ?? Math.max(0, Math.floor(input.modifiedMs)), timeSource: timeMs ? "log" : "file" };
      all.push({ origin, gap: { ...this.#waiting, ...when, kind: "damaged", id: `${fileId(input)}:damaged` } });
    }
    const groups = groupBy(all, ({ origin, gap }) => `${origin.harness} ${origin.format} ${gap.session}`);
    return [...groups.values()].flatMap(
      (group) => repack(group[0]?.origin ?? origin, group.map(({ gap }) => gap) as never) ?? [],
    );
  }

  #place(loss: Loss, origin: Origin, added: Added, ending: string): void {
    const neighbour = this.#given.id as string;
    const id = `${neighbour.slice(0, ID_LENGTH)}:${ending}`;
    const key = ending === "damaged" ? added : ending + id;
    if (this.#gaps.has(key)) return;
    const gap = {
      // The next line of an export may be anyone's.
      ...(origin.format !== TELEMETRY && Object.fromEntries(SHARED.map((name) => [name, this.#given[name]]))),
      ...loss,
      kind: "damaged",
      id,
      link: neighbour,
      timeMs: loss.timeMs ?? added.timeMs,
      timeSource: loss.timeMs === null && added.isFileTime ? "file" : "log",
      stamped: added.stamped,
    };
    this.#gaps.set(key, { origin, gap });
  }
}
