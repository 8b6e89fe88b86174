import { damaged, type Sink, type TextFormat } from "@tollbook/core/parser";
import { quotedCells } from "./quoted-cells.js";
import { columnsOf, Rows } from "./rows.js";

type Papa = typeof import("papaparse");

const LONGEST_ROW = 1 << 16;
/** A carriage return at the end of a chunk may be half of a pair. */
const LINE_BREAK = /\r\n|\n|\r(?!$)/;
const NEEDED = ["date", "model", "input", "cacheWrite", "cacheRead", "output"] as const;

const isHeader = (line: string): boolean =>
  /(?<![a-z])(?:date|model)(?![a-z])/i.test(line) &&
  !/^\s*[{[]/.test(line) &&
  (/input.{1,2}w.o.cache.write/i.test(line) || /kind.+max.mode.+tokens.+cost/i.test(line));

/** Whole lines, a chunk's worth at a time. No cell of an export holds a line break. */
async function* linesOf(text: AsyncIterable<string>): AsyncIterable<string[]> {
  const { default: split } = await import("split2");
  const lines: string[] = [];
  // Lines are taken from the mapper, since reading the stream would cost a promise for each.
  const splitter = split(LINE_BREAK, (line: string) => void lines.push(line), { decodeStrings: false });
  const linesEndedBy = async (chunk: string): Promise<string[]> => {
    await new Promise((written) => splitter.write(chunk, written));
    return lines.splice(0);
  };
  let unbroken = 0;
  for await (const chunk of text) {
    // split2's `maxLength` would drop a long row unreported. This leaves out its middle, and it stays too long.
    if (/[\r\n]/.test(chunk)) unbroken = 0;
    else if (unbroken > LONGEST_ROW) continue;
    else unbroken += chunk.length;
    yield await linesEndedBy(chunk);
  }
  // Ends the last line, and pairs with a carriage return that was held back.
  yield await linesEndedBy("\n");
}

/** The cells of each line, or undefined for a line that is not CSV. One stray quote must not swallow the lines after it. */
function cellsOf(papa: Papa, lines: readonly string[], delimiter: string): (string[] | undefined)[] {
  const quoted = lines.map((line) => quotedCells(line, delimiter));
  if (!quoted.includes(undefined)) return quoted;
  const { data, errors } = papa.parse<string[]>(lines.join("\n"), { delimiter, newline: "\n" });
  if (errors.length === 0 && data.length === lines.length) return data;
  return lines.length > 1
    ? lines.flatMap((line) => cellsOf(papa, [line], delimiter))
    : [errors.length > 0 ? undefined : []];
}

function rowsUnder(papa: Papa, header: string, sink: Sink): { rows: Rows; delimiter: string } | undefined {
  const { data, meta } = papa.parse<string[]>(header);
  const columns = columnsOf(data[0] ?? []);
  const missing = NEEDED.filter((name) => columns[name] < 0);
  if (missing.length === 0) return { rows: new Rows(sink, columns, meta.delimiter), delimiter: meta.delimiter };
  sink.problem(
    "error",
    "unusable-format",
    `the export has no column for ${missing.join(", ")}, so no row can be counted; export the period again`,
  );
  return undefined;
}

/** The CSV from the dashboard's Usage page. It covers the whole account, headless runs too. */
export const dashboardExport: TextFormat = {
  kind: "text",
  name: "export",
  // A spreadsheet may have put a title above the header. Prose that quotes the header has no row under it that starts a cell with a digit.
  recognise(head) {
    const lines = head.split(/[\r\n]+/, 12);
    const at = lines.findIndex(isHeader);
    return at === 0 || (at > 0 && lines.slice(at + 1).some((line) => /(?:^|[,;\t|])"?\s*\d+"?\s*[,;\t|]/.test(line)));
  },
  async read(text, sink) {
    const { default: papa } = await import("papaparse");
    let table: { rows: Rows; delimiter: string } | undefined;
    let lineNumber = 0;
    for await (let lines of linesOf(text)) {
      if (!table) {
        const at = lines.findIndex(isHeader);
        lineNumber += at < 0 ? lines.length : at + 1;
        if (at < 0) continue;
        table = rowsUnder(papa, lines[at] as string, sink);
        if (!table) return;
        lines = lines.slice(at + 1);
      }
      const { rows, delimiter } = table;
      for (const [index, cells] of cellsOf(papa, lines, delimiter).entries()) {
        const line = ++lineNumber;
        sink.row(null, line, () => {
          if (!cells || (lines[index] as string).length > LONGEST_ROW)
            throw damaged("the row is cut short or is not valid CSV");
          rows.read(cells, line);
        });
      }
    }
    table?.rows.end();
  },
};
