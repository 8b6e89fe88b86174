import { Writable } from "node:stream";
import type { LogFile } from "../contract/observation.js";
import type { Parser } from "../contract/parser.js";
import { Describer, NO_RUN_FACTS } from "../find/describer.js";
import type { Summary } from "../group/tally.js";
import { loneLogSet, type ParseOptions, parserList, STDIN_PATH } from "../read-logs.js";
import type { Spend } from "../spend.js";
import { LiveLog } from "./live-log.js";
import { Pacer } from "./pacer.js";
import { RunningSpend } from "./running-spend.js";

/** Up to this many observations, the figures follow every chunk. */
const SHORT_RUN = 200;

/**
 * A stream to pipe an agent's output into. It emits `change`, with the summary, whenever the figures
 * change. In a long run they may trail the output by some milliseconds; on `finish` they are final.
 */
export class Meter extends Writable {
  readonly #log: LiveLog;
  readonly #file: LogFile;
  readonly #describer: Describer;
  readonly #running: RunningSpend;
  readonly #time: Date | undefined;
  readonly #pacer = new Pacer(() => this.#refresh());
  #events = 0;
  #spend: Spend;
  #summary: Summary;

  constructor(parser: Parser | readonly Parser[], options: ParseOptions = {}) {
    super();
    const parsers = parserList(parser);
    const path = options.path ?? STDIN_PATH;
    this.#time = options.time;
    this.#describer = new Describer(options);
    this.#file = this.#describer.describe(path, [], NO_RUN_FACTS);
    this.#running = new RunningSpend({ ...options, parsers });
    this.#log = new LiveLog({ path, modifiedMs: this.#nowMs(), onDisk: false }, parsers);
    this.#spend = this.#currentSpend();
    this.#summary = this.#spend.summary();
  }

  /** Usage and cost so far. */
  get summary(): Summary {
    return this.#summary;
  }

  /** The same, for records, reports, problems and budgets. */
  get spend(): Spend {
    return this.#spend;
  }

  override _write(chunk: Buffer, _encoding: string, done: (error?: Error | null) => void): void {
    this.#log.write(chunk, this.#nowMs()).then(() => {
      const { events } = this.#log;
      if (events !== this.#events) events <= SHORT_RUN ? this.#pacer.runNow() : this.#pacer.request();
      this.#events = events;
      done();
    }, done);
  }

  override _final(done: (error?: Error | null) => void): void {
    this.#log.end().then(() => {
      this.#pacer.runNow();
      done();
    }, done);
  }

  override _destroy(error: Error | null, done: (error?: Error | null) => void): void {
    this.#pacer.cancel();
    done(error);
  }

  #nowMs(): number {
    return this.#time?.getTime() ?? Date.now();
  }

  #currentSpend(): Spend {
    return this.#running.of(loneLogSet({ file: this.#file, scan: this.#log.scan() }, this.#describer));
  }

  #refresh(): void {
    try {
      this.#spend = this.#currentSpend();
      const summary = this.#spend.summary();
      if (JSON.stringify(summary) === JSON.stringify(this.#summary)) return;
      this.#summary = summary;
      this.emit("change", summary);
    } catch (error) {
      this.destroy(error as Error);
    }
  }
}
