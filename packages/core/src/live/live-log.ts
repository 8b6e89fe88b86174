import type { Parser } from "../contract/parser.js";
import type { Chunks } from "../read/chunks.js";
import { Collector, type LogInput } from "../read/collector.js";
import type { Scan } from "../read/scan.js";
import { readLog } from "../read/scan-log.js";

/** Hands the reader its next chunk, or the end. */
type Give = (chunk: Uint8Array | undefined) => void;

/** One log that is read as its bytes arrive, by the same reader as any other. */
export class LiveLog {
  readonly #input: LogInput;
  readonly #collector: Collector;
  readonly #finished: Promise<void>;
  /** Settles when the reader wants more, with the way to give it; or when it has stopped. */
  #hungry: Promise<Give | undefined>;
  #announceHunger: (give: Give | undefined) => void = () => {};

  constructor(input: LogInput, parsers: readonly Parser[]) {
    this.#input = { ...input };
    this.#collector = new Collector(this.#input, parsers);
    this.#hungry = this.#nextHunger();
    this.#finished = readLog(this.#chunks(), undefined, this.#collector, { parsers, live: true }).then(() =>
      this.#announceHunger(undefined),
    );
  }

  /** Rises with each observation and problem. */
  get events(): number {
    return this.#collector.events;
  }

  scan(): Scan {
    return this.#collector.scan();
  }

  /** Resolves when the chunk has been read. One call at a time. `timeMs` dates what has no time of its own. */
  async write(chunk: Uint8Array, timeMs: number): Promise<void> {
    const give = await this.#hungry;
    if (!give) return;
    this.#input.modifiedMs = timeMs;
    this.#hungry = this.#nextHunger();
    give(chunk);
    await this.#hungry;
  }

  async end(): Promise<void> {
    (await this.#hungry)?.(undefined);
    await this.#finished;
  }

  #nextHunger(): Promise<Give | undefined> {
    return new Promise((resolve) => {
      this.#announceHunger = resolve;
    });
  }

  async *#chunks(): Chunks {
    for (;;) {
      const chunk = await new Promise<Uint8Array | undefined>((give) => this.#announceHunger(give));
      if (chunk === undefined) return;
      yield chunk;
    }
  }
}
