/* Titles are a user's own words, so they are read only on request, and apart from all that is stored. */
import { obtain } from "../collections.js";
import type { Parser, ValueSearch } from "../contract/parser.js";
import { isObject } from "../contract/values.js";
import { textOf } from "../decode/text.js";
import type { SessionRow } from "../query/sessions.js";
import { fileChunks, Peeked } from "../unwrap/chunks.js";
import { decompressed } from "../unwrap/decompress.js";

const LONGEST_TITLE = 200;
/** An indented document is parsed whole, up to this length. */
const LONGEST_DOCUMENT = 16 << 20;

function objectsIn(texts: readonly string[]): Record<string, unknown>[] {
  return texts.flatMap((text) => {
    try {
      return [JSON.parse(text)].filter(isObject);
    } catch {
      return [];
    }
  });
}

async function valuesHolding(path: string, holding: string): Promise<Record<string, unknown>[]> {
  const { default: split } = await import("split2");
  const lines: string[] = [];
  const splitter = split("\n", (line: string) => void (line.includes(holding) && lines.push(line)), {
    decodeStrings: false,
  });
  const write = (text: string) => new Promise((written) => splitter.write(text, written));
  let [unwritten, whole] = ["", ""];
  try {
    const input = await decompressed(await Peeked.of(fileChunks(path)));
    const isDocument = /^\s*\{\s*\n/.test(input.head.toString("latin1"));
    for await (const piece of textOf(input)) {
      if (isDocument && whole.length < LONGEST_DOCUMENT) whole += piece;
      unwritten += piece;
      // split2 searches all of an unfinished line at each write, which is quadratic in a line that holds an image.
      if (!piece.includes("\n")) continue;
      await write(unwritten);
      unwritten = "";
    }
  } catch {
    // A log that has gone or is damaged has whatever title came before that.
  }
  await write(`${unwritten}\n`);
  return objectsIn(whole ? [whole] : lines);
}

/** The rows, each with the title that its log has now. */
export async function withTitles(rows: readonly SessionRow[], parsers: readonly Parser[]): Promise<SessionRow[]> {
  // One index can have the titles of many sessions.
  const shared = new Map<string, ReturnType<ValueSearch>>();
  const titled: SessionRow[] = [];
  for (const row of rows) {
    const search: ValueSearch = (path, holding) =>
      path === row.file
        ? valuesHolding(path, holding)
        : obtain(shared, `${path}\0${holding}`, () => valuesHolding(path, holding));
    const parser = parsers.find(({ harness }) => harness === row.harness);
    const title = row.key.session && (await parser?.titleOf?.(row.key.session, row.file, search).catch(() => null));
    titled.push({ ...row, title: title?.trim().slice(0, LONGEST_TITLE) || null });
  }
  return titled;
}
