import { closeSync, openSync, readSync } from "node:fs";
import { crc32 } from "node:zlib";
import type { FoundFile, LogFile, Parser, Scan } from "@tollbook/core";
import { isSqlite } from "@tollbook/sqlite";

const EDGE_BYTES = 4096;

/** Enough of a file to tell later whether it has only grown, or only moved. */
export interface Fingerprint {
  bytes: number;
  /** Of the two ends of those bytes. */
  checksum: number;
}

/** One state of one file, as a ledger holds it. Entries are never changed, only replaced. */
export interface Entry {
  /** The ledgers that it was merged from, nearest first. With `absolute`, they identify the file. */
  via: string[];
  absolute: string;
  file: LogFile;
  /** Null if the file must be read again whatever it looks like. */
  stamp: string | null;
  modifiedMs: number;
  fingerprint: Fingerprint | null;
  /** By harness: the parsers that read the file or, if it was ignored, that were offered it. */
  revisions: Record<string, number>;
  scan: Scan;
}

/** Null for a database, whose ends say nothing of its rows, and for a file that is shorter or cannot be read. */
export function fingerprintOf(path: string, bytes: number): Fingerprint | null {
  const length = Math.min(bytes, EDGE_BYTES);
  const edges = Buffer.allocUnsafe(2 * length);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    const read =
      readSync(descriptor, edges, 0, length, 0) + readSync(descriptor, edges, length, length, bytes - length);
    return length === 0 || read < edges.length || isSqlite(edges) ? null : { bytes, checksum: crc32(edges) };
  } catch {
    return null;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function revisionsOf(parsers: readonly Parser[], scan: Scan): Record<string, number> {
  const concerned = parsers.filter(({ harness }) => scan.harnesses.length === 0 || scan.harnesses.includes(harness));
  return Object.fromEntries(concerned.map(({ harness, revision = 1 }) => [harness, revision]));
}

/** Whether some of these parsers are newer than the ones that an entry was read with. */
export function isOutdated({ revisions }: Entry, newer: Record<string, number>): boolean {
  return Object.entries(newer).some(
    ([harness, revision]) => revision > (Object.hasOwn(revisions, harness) ? (revisions[harness] as number) : 0),
  );
}

export function newEntry(
  found: Pick<FoundFile, "absolute" | "file" | "modifiedMs"> & Partial<FoundFile>,
  scan: Scan,
  parsers: readonly Parser[],
): Entry {
  // A lock or a missing permission can pass without the file changing.
  const lasting =
    found.onDisk && !scan.problems.some(({ code }) => code === "unreadable-file" || code === "parser-error");
  return {
    via: [],
    absolute: found.absolute,
    file: found.file,
    stamp: (lasting && found.stamp) || null,
    modifiedMs: found.modifiedMs,
    fingerprint: lasting && scan.status !== "ignored" ? fingerprintOf(found.absolute, found.sizeBytes ?? 0) : null,
    revisions: revisionsOf(parsers, scan),
    scan,
  };
}

/** `file`, with what only `fallback` says of the log. */
export function filledFrom(file: LogFile, fallback: LogFile): LogFile {
  if (fallback.labels.size === 0 && fallback.launchModel === null) return file;
  return {
    ...file,
    labels: new Map([...fallback.labels, ...file.labels]),
    launchModel: file.launchModel ?? fallback.launchModel,
  };
}
