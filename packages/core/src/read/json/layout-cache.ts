import type { Fields } from "../../contract/fields.js";
import { KIB } from "../../limits.js";
import { compilePicker, Layout, type LineDecoder, signatureOf } from "./layout.js";

const MOST_LAYOUTS = 24;
/** An expression keeps a place to return to for each escape, so very long lines are left to `JSON.parse`. */
const LONGEST_LINE = 100 * KIB;
const COMPACT_START = /^\{"[^"]*":\S/;
/** Once a layout is compiled, the lines that miss it are only sampled: some never will match. */
const SAMPLING = 4;
/** On a text this long V8 compiles to machine code at once, and not to bytecode first. */
const PROBE = " ".repeat(2 * KIB);
interface Learner {
  layout: Layout;
  lines: number;
  compileAt: number;
  compiled?: Compiled;
}

interface Compiled {
  decoder: LineDecoder;
  next: Compiled | undefined;
}

/** Learns the layouts of one format's lines, and decodes the lines that have a known one. */
export class LayoutCache {
  readonly #learners = new Map<string, Learner>();
  readonly #compiled: Compiled[] = [];
  #last: Compiled | undefined;
  #lines = 0;
  #picker: ((value: object) => object) | undefined;

  /** Nothing is learnt from the first `warmUp` lines, and a layout is compiled once `patience` more have had it. */
  constructor(
    readonly fields: Fields,
    readonly warmUp = 1500,
    readonly patience = 24,
  ) {}

  decode(text: string, start: number, end: number): object | undefined {
    const last = this.#last;
    if (last === undefined || end - start > LONGEST_LINE) return undefined;
    // Lines come in cycles, so the layout that followed the last one before is tried first.
    const expected = last.next ?? last;
    const value = expected.decoder(text, start, end);
    if (value === undefined) return this.#search(last, expected, text, start, end);
    this.#last = expected;
    return value;
  }

  #search(last: Compiled, tried: Compiled, text: string, start: number, end: number): object | undefined {
    const compiled = this.#compiled;
    for (let index = 0; index < compiled.length; index++) {
      const each = compiled[index] as Compiled;
      const value = each === tried ? undefined : each.decoder(text, start, end);
      if (value === undefined) continue;
      // Layouts in use move to the front.
      compiled[index] = compiled[index >> 1] as Compiled;
      compiled[index >> 1] = each;
      last.next = each;
      this.#last = each;
      return value;
    }
    return undefined;
  }

  /** A parsed value as `decode` would have given it. */
  picked(value: object): object {
    try {
      this.#picker ??= compilePicker(this.fields);
    } catch {
      // The host forbids generated code.
      this.#picker = (whole) => whole;
    }
    return this.#picker(value);
  }

  /** Takes note of a line that `decode` missed, and of its value. */
  learn(line: string, value: object): void {
    // Small inputs are done before a layout would pay.
    if (++this.#lines < this.warmUp || line.length > LONGEST_LINE || !COMPACT_START.test(line)) return;
    const signature = signatureOf(value, this.fields);
    let learner = this.#learners.get(signature);
    if (!learner) {
      if (this.#learners.size >= MOST_LAYOUTS * SAMPLING) return;
      learner = { layout: new Layout(this.fields), lines: 0, compileAt: this.patience };
      this.#learners.set(signature, learner);
    }
    if (++learner.lines <= this.patience * SAMPLING || learner.lines % SAMPLING === 0) learner.layout.learn(value);
    if (learner.lines >= learner.compileAt) this.#compile(learner);
  }

  #compile(learner: Learner): void {
    learner.compileAt *= 2;
    if (!learner.compiled && this.#compiled.length >= MOST_LAYOUTS) return;
    try {
      const decoder = learner.layout.compile();
      // V8 compiles an expression on its first use, and refuses one that is too large only then.
      decoder(PROBE, 0, 0);
      if (!learner.compiled) this.#compiled.push({ decoder, next: undefined });
      learner.compiled ??= this.#compiled.at(-1) as Compiled;
      learner.compiled.decoder = decoder;
      this.#last = learner.compiled;
    } catch {
      // Too large, or the host forbids generated code. `JSON.parse` still reads these lines.
      learner.compileAt = Number.POSITIVE_INFINITY;
    }
  }
}
