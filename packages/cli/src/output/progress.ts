import { stderr } from "./streams.js";

const QUIET_MS = 1000;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

/** A line on stderr once work has gone on for a second, and only on a terminal. */
export class Progress {
  readonly #files: number;
  readonly #totalWeight: number;
  readonly #timer: NodeJS.Timeout;
  #doneFiles = 0;
  #doneWeight = 0;
  #drawn = false;

  constructor(files: number, totalWeight: number) {
    this.#files = files;
    this.#totalWeight = totalWeight;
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
    // In this order, since asking after a terminal loads a module that a short run can do without.
    if (performance.now() < QUIET_MS || !stderr.isTerminal || process.env.TERM === "dumb") return;
    this.#drawn = true;
    stderr.write(
      `${CLEAR_LINE}Reading logs: ${Math.floor((100 * this.#doneWeight) / (this.#totalWeight || 1))}% (${this.#doneFiles} of ${this.#files} files)`,
    );
  }
}
