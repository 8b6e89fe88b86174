import type { Parser } from "../../contract/parser.js";
import { LIMITS, MIB } from "../../limits.js";
import type { Collector } from "../collector.js";
import { Pieces, parseByteText } from "./byte-text.js";
import { Dispatcher } from "./dispatcher.js";
import { CI_STAMP, finishedPart, LongValue } from "./long-value.js";
import { salvage } from "./salvage.js";

const CARRIAGE_RETURN = 0x0d;
const OPEN_BRACE = 0x7b;
const OPEN_BRACKET = 0x5b;
/** A line that ends so opens a document, if the next one goes on with an indented key or object. */
const OPEN_ENDED = /[{[,]\s*$/;
const CONTINUATION = new RegExp(String.raw`^(?:${CI_STAMP})?(?:[ \t]+["{]|")`);
/** A bracket in the first column closes a document or, if that was torn, opens the next. */
const DOCUMENT_EDGE = new RegExp(String.raw`\n(?:${CI_STAMP})?(?:[{}\]]|\[(?=[\s{]))`, "g");
/** An edge can be cut between chunks, so a last line shorter than this waits for the next chunk. */
const EDGE_LENGTH = 64;
const VALUE_START = /\[?\{/;
/** Recognising damaged lines is slow, so a file gets only so many tries. */
const REMAINS_TRIED = 8;

/** Cuts byte text into JSON values: lines, indented documents, and whatever can be saved from damaged ones. */
export class JsonScanner {
  readonly #collector: Collector;
  readonly #dispatcher: Dispatcher;
  /** Lines that have ended. */
  #lines = 0;
  /** The start of a line that has not. */
  readonly #partial = new Pieces();
  /** A line that may prove to open a document. */
  #opener: { text: string; line: number } | undefined;
  #document: LongValue | undefined;
  /** A finished document whose lines are not in `#lines` yet. */
  #uncounted: LongValue | undefined;
  #longLine: { value: LongValue; bytes: number } | undefined;
  /** The rest of a file that starts with a document, while that may still prove to be all of it. */
  #unsearched: Pieces | undefined;
  #mayBeOneDocument: boolean;
  #remainsTried = 0;
  #foreign = false;

  /** A `live` log's documents are read as soon as they end. */
  constructor(collector: Collector, parsers: readonly Parser[], live = false) {
    this.#mayBeOneDocument = !live;
    this.#collector = collector;
    this.#dispatcher = new Dispatcher(collector, parsers);
  }

  /** Whether so much has gone unrecognised that this is no agent's log. */
  get givenUp(): boolean {
    return !this.#collector.claimed && (this.#foreign || this.#lines > LIMITS.unrecognisedLines);
  }

  write(text: string): void {
    let at = 0;
    while (at < text.length) {
      if (this.#unsearched) {
        this.#unsearched.add(text.slice(at));
        if (this.#unsearched.length > LIMITS.wholeDocumentBytes) this.#search(this.#unsearched);
        return;
      }
      if (this.#document) {
        text = this.#continueDocument(this.#document, this.#partial.take() + text.slice(at));
        at = 0;
      } else if (this.#longLine) {
        at = this.#continueLongLine(this.#longLine, text, at);
      } else {
        at = this.#scanLines(text, at);
      }
    }
  }

  /** Reads the unended last line now if it is whole. If it is not, it waits for the rest. */
  takeWholeLastLine(): void {
    if (this.#document || this.#opener !== undefined || !this.#partial.list.at(-1)?.endsWith("}")) return;
    const partial = this.#partial.list.join("");
    const start = partial.search(VALUE_START);
    const value =
      start < 0 || partial.slice(0, start).includes('"')
        ? undefined
        : parseByteText(partial.slice(start), this.#dispatcher.fields);
    if (value === undefined) return;
    this.#partial.clear();
    this.#locate(1);
    this.#dispatcher.take(value);
  }

  end(): void {
    if (this.#unsearched && this.#document) {
      const whole = this.#document.endedBy(this.#unsearched.list);
      if (whole !== undefined) return void this.#dispatcher.take(whole);
      this.#search(this.#unsearched);
    }
    const partial = this.#partial.take();
    if (this.#longLine) {
      this.#endLongLine(this.#longLine);
    } else if (this.#document) {
      this.#document.write(partial);
    } else if (partial !== "") {
      this.#lines++;
      this.#takeLine(partial, false);
    }
    if (this.#document) this.#endDocument(this.#document);
    this.#releaseOpener();
  }

  /** Points the collector at the last line that ended, or one near it. */
  #locate(offset: number): void {
    if (this.#uncounted) this.#lines += this.#uncounted.newlines;
    this.#uncounted = undefined;
    this.#collector.line = this.#lines + offset;
  }

  /** The hot loop. Returns where it stopped: at the end, or where a document began. */
  #scanLines(text: string, from: number): number {
    let start = from;
    for (let newline = text.indexOf("\n", start); newline >= 0; newline = text.indexOf("\n", start)) {
      if (this.#partial.length === 0) this.#scanLine(text, start, newline);
      else this.#scanPieces(text.slice(start, newline));
      if (this.#document) return newline;
      start = newline + 1;
    }
    this.#partial.add(text.slice(start));
    if (this.#partial.length > LIMITS.wholeLineBytes) this.#beginLongLine();
    return text.length;
  }

  /** A line that began in an earlier chunk. Those are the long ones, and hold much of a log's bytes. */
  #scanPieces(last: string): void {
    this.#partial.add(last);
    if (this.#opener === undefined && this.#dispatcher.skipper?.skipsPieces(this.#partial.list)) {
      this.#partial.clear();
      this.#lines++;
    } else {
      const line = this.#partial.take();
      this.#scanLine(line, 0, line.length);
    }
  }

  #scanLine(text: string, start: number, newline: number): void {
    this.#lines++;
    const end = newline > start && text.charCodeAt(newline - 1) === CARRIAGE_RETURN ? newline - 1 : newline;
    if (this.#opener === undefined) {
      if (end === start || this.#dispatcher.passesOver(text, start, end)) return;
      this.#locate(0);
      if (this.#dispatcher.takeKnownLayout(text, start, end)) return;
    }
    this.#takeLine(text.slice(start, end), true);
  }

  #takeLine(line: string, ended: boolean): void {
    if (this.#opener && (line.trim() === "" || this.#beginDocument(this.#opener, line, this.#lines))) return;
    this.#releaseOpener();
    this.#locate(0);
    if (ended && OPEN_ENDED.test(line.slice(-8))) {
      this.#opener = { text: line, line: this.#lines };
      return;
    }
    const first = line.charCodeAt(0);
    const value =
      first === OPEN_BRACE || first === OPEN_BRACKET ? parseByteText(line, this.#dispatcher.fields) : undefined;
    if (value === undefined) this.#salvage(line, ended);
    else this.#dispatcher.take(value, line);
  }

  #salvage(line: string, ended: boolean): void {
    const { values, debris } = salvage(line, this.#dispatcher.fields, ended);
    if (debris !== undefined) {
      this.#collector.problem("warning", "damaged-line", "the line is cut short or is not valid JSON");
      if (!this.#collector.claimed && this.#remainsTried++ < REMAINS_TRIED) {
        this.#dispatcher.recogniseRemains(finishedPart(debris, this.#dispatcher.fields).value);
      }
    }
    for (const value of values) this.#dispatcher.take(value);
  }

  /** The line held back opened no document after all. */
  #releaseOpener(): void {
    const opener = this.#opener;
    if (opener === undefined) return;
    this.#opener = undefined;
    this.#collector.line = opener.line;
    this.#salvage(opener.text, true);
  }

  /** False unless `second`, the next line that is not blank, goes on with what the opener began. */
  #beginDocument(opener: { text: string; line: number }, second: string, secondLine: number): boolean {
    const start = CONTINUATION.test(second) ? opener.text.search(/(?:\[\s*)?\{\s*(?:"|$)|\[\s*$/) : -1;
    if (start < 0) return false;
    this.#opener = undefined;
    this.#collector.line = opener.line;
    // The document's own newlines, from the opener's on, are added when it is done.
    this.#lines = opener.line - 1;
    this.#document = new LongValue(this.#dispatcher.fields, LIMITS.wholeDocumentBytes);
    this.#document.write(opener.text.slice(start) + "\n".repeat(secondLine - opener.line) + second);
    if (this.#mayBeOneDocument) this.#unsearched = new Pieces();
    this.#mayBeOneDocument = false;
    return true;
  }

  /** Looks for the document's end after all. That takes a tenth of the time of reading it, so it is put off. */
  #search({ list }: Pieces): void {
    this.#unsearched = undefined;
    for (const piece of list) this.write(piece);
  }

  /** Returns the text after the document, if that ends here. */
  #continueDocument(document: LongValue, text: string): string {
    DOCUMENT_EDGE.lastIndex = 0;
    if (!DOCUMENT_EDGE.test(text)) {
      const lastNewline = text.lastIndexOf("\n");
      const cut = lastNewline >= 0 && text.length - lastNewline < EDGE_LENGTH ? lastNewline : text.length;
      document.write(text.slice(0, cut));
      this.#partial.add(text.slice(cut));
      this.#foreign ||= document.looksForeign;
      return "";
    }
    const bracketAt = DOCUMENT_EDGE.lastIndex - 1;
    const cut = "}]".includes(text.charAt(bracketAt)) ? bracketAt + 1 : bracketAt;
    document.write(text.slice(0, cut));
    this.#endDocument(document);
    return text.slice(cut);
  }

  #endDocument(document: LongValue): void {
    this.#document = undefined;
    this.#uncounted = document;
    const { value, fault } = document.end();
    const recognised = this.#dispatcher.take(value);
    if (fault === undefined) return;
    // An unrecognised one may be an error message that the harness printed between its lines.
    if (recognised)
      this.#collector.problem("error", "damaged-file", `the JSON document ${fault}; what came before is counted`);
    else this.#collector.problem("warning", "damaged-line", `the JSON that starts here ${fault}`);
  }

  #beginLongLine(): void {
    const partial = this.#partial.take();
    if (this.#opener && this.#beginDocument(this.#opener, partial, this.#lines + 1)) return;
    this.#releaseOpener();
    this.#longLine = { value: new LongValue(this.#dispatcher.fields, 0), bytes: 0 };
    this.#continueLongLine(this.#longLine, partial, 0);
  }

  #continueLongLine(line: { value: LongValue; bytes: number }, text: string, at: number): number {
    const newline = text.indexOf("\n", at);
    const piece = text.slice(at, newline < 0 ? undefined : newline);
    line.bytes += piece.length;
    const start = line.value.bytes > 0 ? 0 : piece.includes("{") ? piece.search(VALUE_START) : -1;
    if (start >= 0) line.value.write(piece.slice(start));
    const foreign = !this.#collector.claimed && line.value.bytes > LIMITS.wholeLineBytes && line.value.looksForeign;
    if (foreign || line.bytes > LIMITS.lineBytes) line.value.abandon();
    if (newline < 0) return text.length;
    this.#endLongLine(line);
    return newline + 1;
  }

  #endLongLine(line: { value: LongValue; bytes: number }): void {
    this.#longLine = undefined;
    this.#lines++;
    this.#locate(0);
    if (line.bytes > LIMITS.lineBytes) {
      this.#dispatcher.recogniseRemains(line.value.finishedSoFar);
      this.#collector.problem("warning", "damaged-line", `the line is longer than ${LIMITS.lineBytes / MIB} MiB`);
    } else if (line.value.bytes > 0) {
      const { value, fault } = line.value.end();
      if (fault === undefined) return void this.#dispatcher.take(value);
      this.#dispatcher.recogniseRemains(value);
      this.#collector.problem("warning", "damaged-line", `the line ${fault}`);
    }
  }
}
