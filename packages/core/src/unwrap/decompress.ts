import { isSystemError, isTollbookError, TollbookError } from "../errors.js";
import { KIB } from "../limits.js";
import { Allowance } from "./allowance.js";
import { CHUNK_BYTES, type Chunks, Peeked } from "./chunks.js";

const GZIP_MAGIC = 0x1f8b;
const ZSTD_MAGIC = 0xfd2fb528;
/** Parallel compressors put a skippable frame first; the last four bits of its magic vary. */
const ZSTD_SKIPPABLE_MAGIC = 0x184d2a5;

async function* gunzip(chunks: Chunks): Chunks {
  const { createGunzip } = await import("node:zlib");
  const output: Buffer[] = [];
  const stream = createGunzip({ chunkSize: CHUNK_BYTES }).on("data", (chunk: Buffer) => output.push(chunk));
  const outcome = new Promise<Error | undefined>((resolve) => stream.on("error", resolve).on("end", resolve));
  try {
    // Driven by hand: a pipeline would drop what was inflated just before an error.
    for await (const chunk of chunks) {
      for (let start = 0; start < chunk.length && !stream.destroyed; start += 32 * KIB) {
        await new Promise((resolve) => {
          stream
            .once("close", resolve)
            .write(chunk.subarray(start, start + 32 * KIB), () => resolve(stream.off("close", resolve)));
        });
        yield* output.splice(0);
      }
      if (stream.destroyed) break;
    }
    stream.end();
    const error = await outcome;
    yield* output;
    if (error) throw error;
  } finally {
    stream.destroy();
  }
}

async function* unzstd(chunks: Chunks): Chunks {
  yield* (await import("./zstd.js")).unzstd(chunks);
}

async function* expand(input: Chunks, name: string, decode: (chunks: Chunks) => Chunks): Chunks {
  const allowance = new Allowance();
  try {
    for await (const chunk of decode(allowance.earning(input))) {
      allowance.spend(chunk.length);
      yield chunk;
    }
  } catch (error) {
    if (isTollbookError(error) || isSystemError(error)) throw error;
    throw new TollbookError("damaged-file", `its ${name} data is damaged or cut short; what came before is counted`, {
      cause: error,
    });
  }
}

export function compressionOf(head: Buffer): "gzip" | "zstd" | undefined {
  if (head.length < 4) return undefined;
  if (head.readUInt16BE(0) === GZIP_MAGIC) return "gzip";
  const magic = head.readUInt32LE(0);
  return magic === ZSTD_MAGIC || magic >>> 4 === ZSTD_SKIPPABLE_MAGIC ? "zstd" : undefined;
}

/** The content of a gzip or zstd input, or else the input itself. */
export async function decompressed(input: Peeked): Promise<Peeked> {
  const compression = compressionOf(input.head);
  return compression ? Peeked.of(expand(input, compression, compression === "gzip" ? gunzip : unzstd)) : input;
}
