import type { Fields } from "../../contract/fields.js";
import { KIB } from "../../limits.js";
import { Layout, type LineDecoder, signatureOf } from "./layout.js";

const MOST_LAYOUTS = 24;
/** An expression keeps a place to return to for each escape, so very long lines are left to `JSON.parse`. */
const LONGEST_LINE = 100 * KIB;
const COMPACT_START = /^\{"[^"]*":\S/;
/** Once a layout is compiled, the lines that miss it are only sampled: some never will match. */
const SAMPLING = 4;

interface Learner {
  layout: Layout;
  lines: number;
  compileAt: number;
  decoder?: LineDecoder;
}

/** Learns the layouts of one format's lines, and decodes the lines that have a known one. */
export class LayoutCache {
  readonly #learners = new Map<string, Learner>();
  #decoders: LineDecoder[] = [];
  #lines = 0;

  /** `patience` is how many lines must have a layout before it is worth a millisecond to compile. */
  constructor(
    readonly fields: Fields,
    readonly patience = 24,
  ) {}

  decode(text: string, start: number, end: number): object | undefined {
    if (end - start > LONGEST_LINE) return undefined;
    const decoders = this.#decoders;
    for (let index = 0; index < decoders.length; index++) {
      const decoder = decoders[index] as LineDecoder;
      const value = decoder(text, start, end);
      if (value === undefined) continue;
      // Layouts in use move to the front.
      if (index > 0) {
        decoders[index] = decoders[index - 1] as LineDecoder;
        decoders[index - 1] = decoder;
      }
      return value;
    }
    return undefined;
  }

  /** Takes note of a line that `decode` missed, and of its value. */
  learn(line: string, value: object): void {
    // Small inputs are done before a layout would pay.
    if (++this.#lines < this.patience * SAMPLING || line.length > LONGEST_LINE || !COMPACT_START.test(line)) return;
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
    const others = this.#decoders.filter((decoder) => decoder !== learner.decoder);
    try {
      learner.decoder = learner.layout.compile();
      // V8 compiles an expression on its first use, and refuses one that is too large only then.
      learner.decoder("", 0, 0);
      this.#decoders = [learner.decoder, ...others].slice(0, MOST_LAYOUTS);
    } catch {
      // Too large, or the host forbids generated code. `JSON.parse` still reads these lines.
      learner.compileAt = Number.POSITIVE_INFINITY;
    }
  }
}
