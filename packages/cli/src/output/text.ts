/* Text from logs stays text, wherever it is shown. */

/** What a terminal would obey, and the marks that reorder the text around them. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROLS = /[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;
/** The same, less those that `JSON.stringify` escapes or uses for layout. */
const CONTROLS_LEFT_IN_JSON = /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

export const printable = (text: string): string => text.replace(CONTROLS, escaped);

export const json = (value: unknown, indent?: number): string =>
  `${JSON.stringify(value, null, indent).replace(CONTROLS_LEFT_IN_JSON, escaped)}\n`;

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
