import { isObject } from "../contract/values.js";
import { LIMITS } from "../limits.js";
import type { ScanBuilder } from "../read/scan-builder.js";
import { TEXT_BYTES } from "../unwrap/chunks.js";
import { type Enclosed, openEnvelope, STARTS_ENVELOPE_KEY } from "../unwrap/envelopes.js";
import { bytesOf, parseByteText } from "./byte-text.js";
import { asBytes, type Bytes, HeldBytes } from "./bytes.js";
import * as Byte from "./characters.js";
import { EnclosedStreams } from "./enclosed-streams.js";
import { LineDecoder } from "./line-decoder.js";
import { LongLine, VALUE_START } from "./long-line.js";
import { LongValue } from "./long-value.js";
import { CountSearch, holdsCounts, mayBeLog } from "./token-counts.js";

/** A line that ends so opens a document, if the next one goes on with an indented key or object. */
const OPEN_ENDED = /[{[,]\s*$/;
const CONTINUATION = /^(?:[ \t]+["{]|")/;
/** A bracket in the first column closes a document or, if that was torn, opens the next. */
const DOCUMENT_EDGE = /\n(?:[{}\]]|\[(?=[\s{]))/g;
/** An edge can be cut between chunks, so a last line shorter than this waits for the next chunk. */
const EDGE_LENGTH = 64;

/** So little is parsed sooner than the fields of every format are picked from it. */
const TINY_DOCUMENT_BYTES = 4096;

const textAt = (bytes: Bytes, at: number): string => bytes.latin1Slice(at, Math.min(bytes.length, at + TEXT_BYTES));

/** Enough of a line to show whether it has an envelope. */
const ENVELOPE_LEAD_BYTES = 1024;
/** What a line must hold to start a value or a hole. Docker's parts of lines all have a brace. */
const MAY_MATTER = /[{\0]|\[\W*(?:\d*m)?$/;

/**
 * Cuts bytes into JSON values: lines, indented documents, and whatever can be saved from damaged ones.
 * What envelopes hold goes to an inner scanner for each stream, and all of them share one decoder.
 */
export class JsonScanner {
  /** Undefined until a line has had an envelope. */
  enclosed: EnclosedStreams | undefined;
  readonly #scan: ScanBuilder;
  readonly #decoder: LineDecoder;
  /** Lines that have ended. */
  #lines = 0;
  /** The start of a line that has not. */
  readonly #partial = new HeldBytes();
  /** A line that may prove to open a document. */
  #opener: { text: string; line: number; isFirst: boolean } | undefined;
  #document: LongValue | undefined;
  #documentLine = 0;
  /** A finished document whose lines are not in `#lines` yet. */
  #uncounted: LongValue | undefined;
  #longLine: LongLine | undefined;
  /** A file that starts with a document, while that may still prove to be all of it. `#document` has it up to `restAt`. */
  #unsearched: { held: HeldBytes; restAt: number } | undefined;
  #mayBeOneDocument: boolean;
  #foreign = false;
  /** No line but blank ones has ended. */
  #atStart = true;
  readonly #depth: number;
  #counts: CountSearch | undefined;

  /** A `live` log's documents are read as soon as they end. */
  constructor(scan: ScanBuilder, live = false, outer?: JsonScanner) {
    this.#mayBeOneDocument = !live;
    this.#scan = scan;
    this.#decoder = outer ? outer.#decoder : new LineDecoder(scan);
    this.#depth = outer ? outer.#depth + 1 : 0;
  }

  /** Whether nothing more can be learnt from the file. */
  get givenUp(): boolean {
    const { claimed, holdsCounts, input } = this.#scan;
    if (claimed) return false;
    if (input.inUsualPlace) return this.#isForeign || this.#lines > LIMITS.unrecognisedLines;
    return this.#isForeign && !this.enclosed && (holdsCounts || !mayBeLog(input.path));
  }

  /** Whether so much JSON has gone unrecognised that this is no agent's log. */
  get #isForeign(): boolean {
    return !this.#scan.claimed && (this.#foreign || this.#decoder.offered > LIMITS.unrecognisedValues);
  }

  /** Whether the next line may go on with what an earlier one began. */
  get isMidValue(): boolean {
    return this.#opener !== undefined || this.#document !== undefined || this.enclosed?.isMidValue === true;
  }

  /** The same, or a line has not ended. */
  get isUnfinished(): boolean {
    return this.isMidValue || this.#partial.length > 0 || !!this.#longLine || this.enclosed?.awaitsLine === true;
  }

  get mayStartAfresh(): boolean {
    return this.enclosed === undefined && this.#decoder.mayStartAfresh;
  }

  /** Problems name the lines of the file, not those of a stream in it. */
  moveTo(line: number): void {
    this.#uncounted = undefined;
    this.#lines = Math.max(0, line - 1);
  }

  write(bytes: Bytes): void {
    // Envelopes hide counts from the search below, so they are opened to the end.
    if (!this.#isForeign || this.enclosed || this.#depth > 0) this.#cut(bytes);
    const scan = this.#scan;
    if (scan.claimed || scan.holdsCounts || scan.input.inUsualPlace || !mayBeLog(scan.input.path)) return;
    this.#counts ??= new CountSearch();
    this.#counts.write(bytes);
    scan.holdsCounts = this.#counts.found;
  }

  #cut(bytes: Bytes): void {
    let at = 0;
    while (at < bytes.length) {
      if (this.#unsearched) {
        this.#unsearched.held.add(bytes, at);
        if (this.#unsearched.held.length > LIMITS.wholeDocumentBytes) this.#search(this.#unsearched);
        return;
      }
      if (this.#document) at += this.#continueDocument(this.#document, textAt(bytes, at));
      else if (this.#longLine) at += this.#continueLongLine(this.#longLine, textAt(bytes, at));
      else at = this.#scanLines(bytes, at);
    }
  }

  /** Reads a line that is already decoded. A line of bytes that has not ended goes on waiting for its rest. */
  takeDecoded(value: object): void {
    this.#lines++;
    this.#locate(0);
    this.#decoder.take(value);
  }

  /** Brings the scan of a live log up to date. */
  pause(): void {
    this.#takeWholeLastLine();
    this.#pauseDecoder();
  }

  /** Reads the unended last line now if it is whole. If it is not, it waits for the rest. */
  #takeWholeLastLine(): void {
    this.#takePartialIfWhole();
    this.enclosed?.each((inner) => inner.#takeWholeLastLine());
  }

  #takePartialIfWhole(): void {
    const { bytes, length } = this.#partial;
    if (this.#document || this.#opener !== undefined || bytes[length - 1] !== Byte.CLOSE_BRACE) return;
    const partial = bytes.latin1Slice(0, length);
    const start = partial.search(VALUE_START);
    const value = start < 0 || partial.slice(0, start).includes('"') ? undefined : parseByteText(partial.slice(start));
    if (value === undefined) return;
    this.#partial.clear();
    this.#locate(1);
    if (!this.#takeEnveloped(partial, false)) this.#decoder.take(value);
    this.#atStart = false;
  }

  end(): void {
    this.#takeRest();
    this.#pauseDecoder();
    if (this.#scan.input.part) this.#locate(0);
  }

  /** What a reader held back is dated by the last envelope. */
  #pauseDecoder(): void {
    this.#scan.envelopeMs = this.enclosed?.latestMs || null;
    this.#decoder.pause();
    this.#scan.envelopeMs = null;
  }

  #takeRest(): void {
    this.#decoder.checkPassed();
    if (this.#unsearched) {
      const { held } = this.#unsearched;
      if (this.#takeWholeFile(held)) return void held.clear();
      this.#search(this.#unsearched);
    }
    const partial = this.#partial.takeText();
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
    this.enclosed?.each((inner) => inner.#takeRest());
    this.#decoder.checkPassed();
  }

  /** False, and nothing is done, unless the file is one JSON object. */
  #takeWholeFile({ bytes, length }: HeldBytes): boolean {
    if (length > TINY_DOCUMENT_BYTES) return this.#decoder.takeObject(bytes, 0, length);
    const value = parseByteText(bytes.latin1Slice(0, length));
    if (isObject(value)) this.#decoder.take(value);
    return isObject(value);
  }

  /** Points the scan at the last line that ended, or one near it. */
  #locate(offset: number): void {
    if (this.#uncounted) this.#lines += this.#uncounted.newlines;
    this.#uncounted = undefined;
    this.#scan.line = this.#lines + offset;
  }

  /** The hot loop. Returns where it stopped: at the end, or where a document began. */
  #scanLines(bytes: Bytes, from: number): number {
    const partial = this.#partial;
    let start = from;
    for (let newline = bytes.indexOf(Byte.NEWLINE, start); newline >= 0; newline = bytes.indexOf(Byte.NEWLINE, start)) {
      if (start > from || partial.length === 0) {
        this.#scanLine(bytes, start, newline);
      } else {
        partial.add(bytes, start, newline);
        this.#scanLine(partial.bytes, 0, partial.length);
      }
      start = newline + 1;
      if (this.#document) break;
    }
    this.#decoder.detach();
    if (start > from) partial.clear();
    if (this.#document) return start - 1;
    partial.add(bytes, start);
    if (partial.length > LIMITS.wholeLineBytes && !this.#awaitsEnvelope()) this.#beginLongLine();
    return bytes.length;
  }

  #scanLine(bytes: Bytes, start: number, newline: number): void {
    this.#lines++;
    const end = newline > start && bytes[newline - 1] === Byte.CARRIAGE_RETURN ? newline - 1 : newline;
    if (this.#opener === undefined) {
      if (end === start) return;
      this.#locate(0);
      const isPlain = bytes[start] === Byte.OPEN_BRACE && STARTS_ENVELOPE_KEY[bytes[start + 2] as number] === 0;
      if (isPlain && !(this.enclosed && this.isMidValue) && this.#decoder.takeLine(bytes, start, end)) {
        this.#atStart = false;
        return;
      }
    }
    this.#takeLine(bytes.latin1Slice(start, end), true);
  }

  #takeLine(line: string, ended: boolean): void {
    const opener = this.#opener;
    if (opener && (line.trim() === "" || this.#beginDocument(opener, line, this.#lines))) return;
    // A lone brace with indented text after it is an object that a program printed, and no torn line.
    if (opener?.text.trim() === "{" && /^\s/.test(line)) this.#opener = undefined;
    this.#releaseOpener();
    const isFirst = this.#atStart;
    // This is all that most build output costs.
    if (!this.#scan.claimed && !isFirst && !MAY_MATTER.test(line) && !this.enclosed?.awaitsLine) return;
    this.#locate(0);
    const isEnveloped = this.#takeEnveloped(line, ended);
    this.#atStart = false;
    if (isEnveloped) return;
    if (ended && OPEN_ENDED.test(line.slice(-8))) {
      this.#opener = { text: line, line: this.#lines, isFirst };
      return;
    }
    const first = line.charCodeAt(0);
    const value = first === Byte.OPEN_BRACE || first === Byte.OPEN_BRACKET ? parseByteText(line) : undefined;
    if (value === undefined) this.#decoder.takeDamaged(line, ended, isFirst);
    else this.#decoder.take(value);
  }

  /** Hands what a line's envelope holds to the inner scanners. False if the line is this scanner's own. */
  #takeEnveloped(line: string, ended: boolean): boolean {
    if (this.#depth >= LIMITS.envelopeDepth) return false;
    // Only some lines of a document may have colours or a stamp.
    const bare = (): Enclosed[] | undefined => (this.isMidValue ? [{ text: ended ? `${line}\n` : line }] : undefined);
    const enclosed = openEnvelope(line, ended) ?? bare();
    for (const each of enclosed ?? []) {
      this.enclosed ??= new EnclosedStreams(this.#scan, (stream) => this.#innerFor(stream));
      this.enclosed.take(each);
    }
    return enclosed !== undefined;
  }

  #innerFor(stream: string): JsonScanner {
    const inner = new JsonScanner(this.#scan, true, this);
    inner.#atStart = this.#atStart || stream === "stdout";
    return inner;
  }

  /** Whether the unended line is in an envelope, and may still be held until it can be opened. */
  #awaitsEnvelope(): boolean {
    const { bytes, length } = this.#partial;
    const lead = bytes.latin1Slice(0, ENVELOPE_LEAD_BYTES);
    return length <= LIMITS.envelopedLineBytes && this.#depth < LIMITS.envelopeDepth && !!openEnvelope(lead, false);
  }

  /** The line held back opened no document after all. */
  #releaseOpener(): void {
    const opener = this.#opener;
    if (opener === undefined) return;
    this.#opener = undefined;
    this.#scan.line = opener.line;
    this.#decoder.takeDamaged(opener.text, true, opener.isFirst);
  }

  /** False unless `second`, the next line that is not blank, goes on with what the opener began. */
  #beginDocument(opener: { text: string; line: number }, second: string, secondLine: number): boolean {
    const start = CONTINUATION.test(second) ? opener.text.search(/(?:\[\s*)?\{\s*(?:"|$)|\[\s*$/) : -1;
    if (start < 0) return false;
    this.#opener = undefined;
    this.#scan.line = opener.line;
    this.#documentLine = opener.line;
    // The document's own newlines, from the opener's on, are added when it is done.
    this.#lines = opener.line - 1;
    this.#document = new LongValue(this.#decoder.fields, LIMITS.wholeDocumentBytes);
    const beginning = opener.text.slice(start) + "\n".repeat(Math.max(1, secondLine - opener.line)) + second;
    this.#document.write(beginning);
    if (this.#mayBeOneDocument) {
      this.#unsearched = { held: new HeldBytes(), restAt: beginning.length };
      this.#unsearched.held.add(bytesOf(beginning));
    }
    this.#mayBeOneDocument = false;
    return true;
  }

  /** Looks for the document's end after all. Most documents are a whole file, so that is put off. */
  #search({ held, restAt }: { held: HeldBytes; restAt: number }): void {
    this.#unsearched = undefined;
    this.#cut(asBytes(held.bytes.subarray(restAt, held.length)));
    held.clear();
  }

  /** Returns how much of `fresh` was the document's. */
  #continueDocument(document: LongValue, fresh: string): number {
    const waiting = this.#partial.takeText();
    const text = waiting + fresh;
    DOCUMENT_EDGE.lastIndex = 0;
    if (!DOCUMENT_EDGE.test(text)) {
      const lastNewline = text.lastIndexOf("\n");
      const cut = lastNewline >= 0 && text.length - lastNewline < EDGE_LENGTH ? lastNewline : text.length;
      document.write(text.slice(0, cut));
      this.#partial.add(bytesOf(text.slice(cut)));
      this.#foreign ||= document.looksForeign;
      return fresh.length;
    }
    const bracketAt = DOCUMENT_EDGE.lastIndex - 1;
    const cut = "}]".includes(text.charAt(bracketAt)) ? bracketAt + 1 : bracketAt;
    document.write(text.slice(0, cut));
    this.#endDocument(document);
    this.#partial.add(bytesOf(waiting.slice(cut)));
    return Math.max(0, cut - waiting.length);
  }

  #endDocument(document: LongValue): void {
    this.#document = undefined;
    this.#uncounted = document;
    this.#scan.line = this.#documentLine;
    const { value, fault } = document.end();
    const recognised = this.#decoder.take(value);
    if (fault === undefined) return;
    if (recognised) {
      this.#scan.problem("error", "damaged-file", `the JSON document ${fault}; what came before is counted`);
      return;
    }
    this.#scan.problem("warning", "damaged-line", `the JSON that starts here ${fault}`);
    // It may be an error message that the harness printed between its lines, or a log's start.
    const { heldText } = document;
    const firstKey = /"([\w$]+)":/.exec(heldText)?.[1] ?? "error";
    const mayBeOwn = firstKey !== "error" && Object.hasOwn(this.#decoder.fields, firstKey) && this.#scan.claimed;
    if (mayBeOwn || heldText === "" || holdsCounts(heldText)) this.#decoder.judge({ text: "", isPartial: true });
  }

  #beginLongLine(): void {
    const { bytes, length } = this.#partial;
    if (!this.#opener || !this.#beginDocument(this.#opener, bytes.latin1Slice(0, length), this.#lines + 1)) {
      this.#releaseOpener();
      this.#longLine = new LongLine(this.#scan, this.#decoder);
      this.#cut(asBytes(bytes.subarray(0, length)));
    }
    this.#partial.clear();
  }

  /** Returns how much of `text` was the line's. */
  #continueLongLine(line: LongLine, text: string): number {
    const newline = text.indexOf("\n");
    line.write(newline < 0 ? text : text.slice(0, newline));
    if (newline < 0) return text.length;
    this.#endLongLine(line);
    return newline + 1;
  }

  #endLongLine(line: LongLine): void {
    this.#longLine = undefined;
    this.#lines++;
    this.#locate(0);
    line.end();
  }
}
