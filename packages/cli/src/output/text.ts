/* Text from logs stays text, wherever it is shown. */

/** What a terminal would obey, and the marks that reorder the text around them. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROLS = /[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;
/** The same, less those that `JSON.stringify` escapes or uses for layout. */
const CONTROLS_LEFT_IN_JSON = /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

export const printable = (text: string): string => text.replace(CONTROLS, escaped);

const escapedJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(CONTROLS_LEFT_IN_JSON, escaped);

export const json = (value: unknown, indent?: number): string => `${escapedJson(value, indent)}\n`;

/** So few that their text dies in the young generation. */
const ROWS_PER_PIECE = 64;
const ROWS_OPENING = '\n  "rows": [\n';
const ROWS_CLOSING = "\n  ]";

/** `json(answer, 2)` in pieces of whole lines, since the text of many rows takes several times their memory. */
export function* jsonPieces(answer: { rows: readonly unknown[] }): Generator<string> {
  const { rows } = answer;
  if (rows.length === 0) return yield json(answer, 2);
  const [before, after] = json({ ...answer, rows: [0] }, 2).split(`${ROWS_OPENING}    0\n`) as [string, string];
  yield before + ROWS_OPENING;
  for (let at = 0; at < rows.length; at += ROWS_PER_PIECE) {
    const text = escapedJson({ rows: rows.slice(at, at + ROWS_PER_PIECE) }, 2);
    const lines = text.slice(`{${ROWS_OPENING}`.length, -`${ROWS_CLOSING}\n}`.length);
    yield at + ROWS_PER_PIECE < rows.length ? `${lines},\n` : `${lines}\n`;
  }
  yield after;
}

/** Escapes all that can make markup, a link, a mention or a formula. An underscore inside a word cannot. */
export const markdownText = (text: string): string =>
  printable(text).replace(/[\\`*[\]<>|~&!#$@]|(?<![a-z0-9])_|_(?![a-z0-9])|:(?=\/\/|\w+:)|(?<=www)\./gi, "\\$&");

export const htmlText = (text: string): string =>
  printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The first few of some names, and how many more there are. */
export function someOf(names: readonly string[], most = 2): string {
  return names.length > most ? `${names.slice(0, most).join(", ")} and ${names.length - most} more` : names.join(", ");
}
