import { stderr } from "./streams.js";

const QUIET_MS = 1000;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

/** A line on stderr once work has gone on for a second, and only on a terminal. */
export class Progress {
  readonly #files: number;
  readonly #totalWeight: number;
  readonly #timer: NodeJS.Timeout | undefined;
  #doneFiles = 0;
  #doneWeight = 0;
  #drawn = false;

  constructor(files: number, totalWeight: number) {
    this.#files = files;
    this.#totalWeight = totalWeight;
    if (stderr.isTerminal && process.env.TERM !== "dumb")
      this.#timer = setInterval(() => this.#draw(), REDRAW_MS).unref();
  }

  advance(weight: number): void {
    this.#doneFiles++;
    this.#doneWeight += weight;
  }

  end(): void {
    clearInterval(this.#timer);
    if (this.#drawn) stderr.write(CLEAR_LINE);
  }

  #draw(): void {
    if (performance.now() < QUIET_MS) return;
    this.#drawn = true;
    stderr.write(
      `${CLEAR_LINE}Reading logs: ${Math.floor((100 * this.#doneWeight) / (this.#totalWeight || 1))}% (${this.#doneFiles} of ${this.#files} files)`,
    );
  }
}
