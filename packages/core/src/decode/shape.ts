import { obtain } from "../collections.js";
import { type Field, type Fields, isItemFields } from "../contract/picked.js";
import { decodeByteText } from "./byte-text.js";
import { type Builder, blanksOf, builderOf } from "./fixed-shape.js";

/** An object whose keys are data is left to `JSON.parse`, which holds them far more cheaply. */
const MOST_MEMBERS = 500;

/** A member's slot if its value is not wanted, and if it is the end of the object. */
export const UNWANTED = -1;
export const CLOSER = -2;

/** A key of an object as a log writes it, with where it last stood among the recent lines and what came after it. */
export class Member {
  lap = -1;
  at = 0;
  /** Of the key and the value together. */
  length = 0;
  /** The place of its last value among the lap's values. */
  valuePlace = 0;
  readonly keyLength: number;
  /** The member that followed this one last, and the first few that ever have. */
  next: Member;
  readonly followers: Member[] = [];

  constructor(
    /** Byte text. The key takes in all from the value before it to the colon. */
    readonly key: string,
    readonly slot: number,
    /** Null if the value is wanted whole, or not at all. */
    readonly shape: Shape | null,
    nobody?: Member,
  ) {
    this.keyLength = key.length;
    this.next = nobody ?? this;
  }
}

/** Follows a member that nothing has followed yet. It never matches a recent line. */
const NOBODY = new Member("", UNWANTED, null);

/** The fields wanted of the objects in one place, and the members that have been met there. */
export class Shape {
  /** Whether the objects are the items of an array. */
  readonly ofItems: boolean;
  /** Stands before the first member. */
  readonly opening = new Member("", UNWANTED, null, NOBODY);
  readonly blank: () => unknown[];
  readonly build: Builder<object>;
  readonly #fields: Fields;
  readonly #keys: string[];
  readonly #inner: (Shape | undefined)[] = [];
  readonly #members = new Map<string, Member>();

  constructor(field: Exclude<Field, true>) {
    this.ofItems = isItemFields(field);
    this.#fields = isItemFields(field) ? field[0] : field;
    this.#keys = Object.keys(this.#fields);
    this.blank = blanksOf(this.#keys.length);
    this.build = builderOf(this.#keys);
  }

  /** `written` is byte text: valid JSON from after one value to a colon, or to the closing brace. Null once too many are known. */
  memberFor(written: string): Member | null {
    if (this.#members.size < MOST_MEMBERS) return obtain(this.#members, written, () => this.#newMember(written));
    this.#members.clear();
    return null;
  }

  #newMember(written: string): Member {
    if (written.endsWith("}")) return new Member(written, CLOSER, null, NOBODY);
    const key = JSON.parse(decodeByteText(written.slice(written.indexOf('"'), -1)));
    const slot = this.#keys.indexOf(key);
    const field = slot === UNWANTED ? true : (this.#fields[key] as Field);
    if (field !== true) this.#inner[slot] ??= new Shape(field);
    return new Member(written, slot, field === true ? null : (this.#inner[slot] as Shape), NOBODY);
  }
}
