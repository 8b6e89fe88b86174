import { OPEN_BRACE, SPACE } from "../decode/characters.js";
import { type Chunks, FileChunks, Peeked, readHead } from "./chunks.js";
import { compressionOf, decompressed } from "./decompress.js";

export const TAR_BLOCK_BYTES = 512;
const TAR_CHECKSUM = { start: 148, end: 156 };
const TAR_MAGIC_AT = 257;

/** By their first bytes, in hexadecimal. */
const UNSUPPORTED = new Map([
  ["xz", /^fd377a585a00/],
  ["bzip2", /^425a683[1-9](?:314159265359|177245385090)/],
  ["7z", /^377abcaf271c/],
  ["rar", /^526172211a07/],
  ["lz4", /^04224d18/],
]);
const ZIP = /^504b(?:0304|0506|0708)/;

/** No signature starts as JSON does, and nearly every file does. */
const hexOf = (head: Buffer): string => (head[0] === OPEN_BRACE ? "" : head.toString("hex", 0, 10));

function isTar(head: Buffer): boolean {
  // Every name is shorter than the block, and text has no NUL.
  const nulAt = head.indexOf(0);
  if (nulAt < 0 || nulAt >= TAR_BLOCK_BYTES) return false;
  if (/^ustar(?:\0| {2}\0)/.test(head.toString("latin1", TAR_MAGIC_AT, TAR_MAGIC_AT + 8))) return true;
  // The oldest form has no magic, only a sum of its header.
  const { start, end } = TAR_CHECKSUM;
  const sum = head
    .subarray(0, TAR_BLOCK_BYTES)
    .reduce((all, byte, at) => all + (at >= start && at < end ? SPACE : byte), 0);
  return sum === Number.parseInt(head.toString("latin1", start, end), 8);
}

export const archiveKindOf = (head: Buffer): "zip" | "tar" | undefined =>
  isTar(head) ? "tar" : ZIP.test(hexOf(head)) ? "zip" : undefined;

/** The name of a compression or an archive that is known and is not read. */
export function unsupportedKindOf(head: Buffer): string | undefined {
  const hex = hexOf(head);
  if (hex === "") return undefined;
  for (const [name, signature] of UNSUPPORTED) if (signature.test(hex)) return name;
  return undefined;
}

const firstBlock = Buffer.alloc(TAR_BLOCK_BYTES);

/** Whether some bytes are an archive, compressed or not. If they cannot be read, reading them as a log will say why. */
export async function isArchive(chunks: Chunks): Promise<boolean> {
  // A search may ask this of every one of very many small logs.
  const head = chunks instanceof FileChunks && !chunks.part && readHead(chunks.path, firstBlock);
  if (head && !compressionOf(head)) return archiveKindOf(head) !== undefined;
  let raw: Peeked | undefined;
  let input: Peeked | undefined;
  try {
    raw = await Peeked.of(chunks);
    input = await decompressed(raw);
    return archiveKindOf(input.head) !== undefined;
  } catch {
    return false;
  } finally {
    await input?.return();
    await raw?.return();
  }
}

/** The same for a stream, which is given back whole. */
export async function peekForArchive(stream: Chunks): Promise<{ archive: boolean; content: Chunks }> {
  const source = stream[Symbol.asyncIterator]();
  const taken: Promise<IteratorResult<Uint8Array>>[] = [];
  const take = (): Promise<IteratorResult<Uint8Array>> => {
    const next = source.next().then((each) => (each.done ? each : { value: Buffer.from(each.value) }));
    taken.push(next);
    return next;
  };
  const archive = await isArchive({ [Symbol.asyncIterator]: () => ({ next: take }) });
  const again: AsyncIterator<Uint8Array> = {
    next: () => taken.shift() ?? source.next(),
    return: async () => (await source.return?.()) ?? { done: true, value: undefined },
  };
  return { archive, content: { [Symbol.asyncIterator]: () => again } };
}
