import { lastName } from "../contract/names.js";
import { AMOUNT_FIELDS } from "../contract/observation.js";
import {
  FIELD_NAMES,
  type FieldName,
  type FieldSpec,
  type ObservationKind,
  specOf,
} from "../contract/observation-fields.js";
import { NO_TOKENS } from "../contract/tokens.js";
import { type Added, FIRST_STEADY_PLACE, type Given, PLACE } from "./batch.js";

/** The place of a field that is not taken from what a reader gives, where that loses nothing. */
const IGNORED = -1;
const UNKNOWN = -2;

const SPECS = FIELD_NAMES.map(specOf);
const SET_BY_CORE: readonly string[] = ["table", "stamped", "labels", "project"];
const TOKEN_NAMES = Object.keys(NO_TOKENS);
const NO_VALUES: readonly unknown[] = FIELD_NAMES.map(() => undefined);

/** The names that the last object of a kind had, in its order, and their places. A reader's objects are much alike. */
class Layout {
  readonly names: string[] = [""];
  readonly places: number[] = [UNKNOWN];
  readonly hasProject: boolean;
  readonly hasLabels: boolean;

  constructor(readonly kind: ObservationKind) {
    this.hasProject = this.#has("project");
    this.hasLabels = this.#has("labels");
  }

  learn(at: number, name: string): void {
    this.names[at] = name;
    if (!Object.hasOwn(PLACE, name)) this.places[at] = UNKNOWN;
    else if (this.#has(name)) this.places[at] = SET_BY_CORE.includes(name) ? IGNORED : PLACE[name as FieldName];
    else this.places[at] = (AMOUNT_FIELDS as readonly string[]).includes(name) ? UNKNOWN : IGNORED;
  }

  #has(name: string): boolean {
    return specOf(name as FieldName).kinds.includes(this.kind);
  }
}

const layouts = new Map<ObservationKind, Layout>();
let lastDirectory: unknown;
let lastProject: string | null = null;

function projectOf({ project, directory }: Given): unknown {
  if (project) return project;
  if (directory !== lastDirectory) lastProject = (typeof directory === "string" && lastName(directory)) || null;
  lastDirectory = directory;
  return lastProject;
}

/** What `find` found last: the places that change, each with its value as given and as checked. */
export const changed = { places: new Int32Array(SPECS.length), given: NO_VALUES.slice(), values: NO_VALUES.slice() };

/** The steady fields of one kind as a batch last had them. Only the ones that change are checked and packed. */
export class SteadyFields {
  /** By place. A field that is left out is undefined. */
  readonly #last = NO_VALUES.slice();
  readonly #layout: Layout;
  /** How many of them are not left out, and how many of those the search has met. */
  #held = 0;
  #met = 0;
  #changes = 0;

  constructor(kind: ObservationKind) {
    this.#layout = layouts.get(kind) ?? new Layout(kind);
    layouts.set(kind, this.#layout);
  }

  /** Fills `changed`, and says how many changes there are. The name of each field that does not exist is added to `unknown`. */
  find(given: Given, added: Added, unknown: string[]): number {
    const layout = this.#layout;
    const { names, places } = layout;
    this.#met = 0;
    this.#changes = 0;
    let at = 0;
    for (const name in given) {
      if (at === names.length || names[at] !== name) layout.learn(at, name);
      const place = places[at++] as number;
      if (place >= FIRST_STEADY_PLACE) this.#compare(place, given[name as FieldName]);
      else if (place === UNKNOWN) unknown.push(name);
    }
    at = 0;
    for (const name in given.tokens as object | undefined)
      if (TOKEN_NAMES[at++] !== name && !TOKEN_NAMES.includes(name)) unknown.push(`tokens.${name}`);
    this.#compare(PLACE.table, added.table);
    this.#compare(PLACE.stamped, added.stamped);
    if (layout.hasLabels) this.#compare(PLACE.labels, added.labels);
    if (layout.hasProject) this.#compare(PLACE.project, projectOf(given));
    if (this.#met < this.#held) this.#findLeftOut(given);
    return this.#changes;
  }

  /** Makes what `find` found the last values. */
  accept(): void {
    const last = this.#last;
    for (let at = 0; at < this.#changes; at++) {
      const place = changed.places[at] as number;
      const value = changed.given[at];
      this.#held += Number(value !== undefined) - Number(last[place] !== undefined);
      last[place] = value;
    }
  }

  valueAt(place: number): unknown {
    return this.#last[place];
  }

  #compare(place: number, given: unknown): void {
    const last = this.#last[place];
    const isLeftOut = given === undefined || given === null || (given === false && place !== PLACE.note);
    if (last !== undefined) this.#met++;
    if (isLeftOut ? last !== undefined : given !== last) this.#change(place, isLeftOut ? undefined : given);
  }

  #change(place: number, given: unknown): void {
    const { blank, check } = SPECS[place] as FieldSpec;
    changed.values[this.#changes] = given === undefined ? blank : check(given);
    changed.given[this.#changes] = given;
    changed.places[this.#changes++] = place;
  }

  #findLeftOut(given: Given): void {
    FIELD_NAMES.forEach((name, place) => {
      if (this.#last[place] !== undefined && !(name in given) && !SET_BY_CORE.includes(name))
        this.#change(place, undefined);
    });
  }
}
