import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { isSystemError, isTollbookError, systemReason } from "../errors.js";
import type { Allowance } from "./allowance.js";
import { ArchiveContents, type Wanted } from "./archive-contents.js";
import { type Chunks, fileChunks, Peeked } from "./chunks.js";
import { decompressed } from "./decompress.js";
import type { Fault } from "./member.js";
import { archiveKindOf } from "./signatures.js";

export function faultOf(error: unknown, nothingRead: boolean): Fault {
  if (isSystemError(error))
    return {
      code: "unreadable-file",
      message: `cannot be unpacked in the temporary directory: ${systemReason(error)}`,
    };
  if (isTollbookError(error) && error.code !== "damaged-file") return { code: error.code, message: error.message };
  return nothingRead
    ? { code: "unread-file", message: "it is an archive that is damaged or cut short, and cannot be opened" }
    : { code: "damaged-file", message: "the archive is damaged or cut short; what came before is counted" };
}

/** Takes the members of an archive, in a file or a stream, into a new folder in `parent`. What is wrong with it is a fault. */
export async function extract(
  source: string | Chunks,
  parent: string,
  allowance: Allowance,
  wanted: Wanted,
): Promise<ArchiveContents> {
  const folder = mkdtempSync(join(parent, "archive-"));
  const contents = new ArchiveContents(folder, allowance, wanted);
  let raw: Peeked | undefined;
  let input: Peeked | undefined;
  try {
    raw = await Peeked.of(typeof source === "string" ? fileChunks(source) : source);
    input = await decompressed(raw);
    if (archiveKindOf(input.head) === "tar") {
      await (await import("./tar.js")).readTar(input, contents);
    } else {
      // A zip is read from its end, so it must be a file.
      const path = typeof source === "string" && input === raw ? source : join(folder, "zip");
      if (path !== source) await contents.write(path, input);
      await (await import("./zip.js")).readZip(path, contents);
    }
  } catch (error) {
    contents.fault = faultOf(error, contents.isEmpty);
  } finally {
    await input?.return();
    await raw?.return();
  }
  return contents;
}
