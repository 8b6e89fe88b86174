/* The queries of format version 2. Rows cross from the driver many at a time, since it takes microseconds over each. */
import { crc32 } from "node:zlib";
import type { Batch, Reach } from "@tollbook/core";
import { asBuffer, type Connection, StoreError } from "@tollbook/sqlite";
import { decodeBatch, encodeBatch } from "./batch-rows.js";
import { type FileRow, FileRows } from "./file-rows.js";

const ROWS_PER_PAGE = 1000;
/** Results are kept for so many sets of prices and options. */
const BASES_KEPT = 3;

/** A family as it is stored. Its members are pairs of a file's id and a batch's, as JSON. */
export interface FamilyRow {
  id: number;
  harness: string;
  members: string;
  /** Empty if there are none. */
  results: string;
}

/** A search whose every file is stored as it was then. Any change to files clears it, unless it is put again. */
export interface LastSearch {
  startMs: number;
  /** Names its places and parsers. */
  key: string;
}

export interface NewFamily {
  harness: string;
  /** Null if its batches have several. */
  format: string | null;
  firstMs: number;
  lastMs: number;
  members: number[];
  links: Int32Array;
}

/** The checksum of some kinds, and of the heads up to an id. */
export interface PartialChecksum {
  kinds: string;
  lastId: number;
  checksum: number;
}

const checksumOfKinds = (kinds: string): PartialChecksum => ({
  kinds,
  lastId: 0,
  checksum: kinds === "[]" ? 0 : crc32(kinds),
});

const bounded = (timeMs: number): number =>
  Math.max(-Number.MAX_SAFE_INTEGER, Math.min(timeMs, Number.MAX_SAFE_INTEGER));

const ANY_OF = "in (select value from json_each(?))";

export class Tables {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Rises with every change to anything but results. */
  nextId(): number {
    const id = this.#value("select next_id from store.state");
    if (typeof id !== "number") throw new StoreError("damaged");
    return id;
  }

  /** Gives every file's row to `take`. They can be trusted only if this returns. */
  eachFile(take: (row: FileRow) => void): { codec: FileRows; checksums: PartialChecksum[] } {
    const kinds = this.#text("kinds");
    try {
      const codec = new FileRows(kinds);
      const checksums: PartialChecksum[] = [];
      const checksum = this.#checksum(checksumOfKinds(kinds), (page, soFar) => {
        codec.decode(page.toString("utf8", 0, page.length - 1), take);
        checksums.push(soFar);
      });
      if (checksum === this.#value("select checksum from store.state")) return { codec, checksums };
    } catch (error) {
      // Damage can make anything of a head.
      if (this.#checksum(checksumOfKinds(kinds)) === this.#value("select checksum from store.state")) throw error;
    }
    throw new StoreError("damaged");
  }

  files(ids: readonly number[], codec: FileRows): FileRow[] {
    const sql = `select cast(group_concat(head) as blob) from store.files where id ${ANY_OF}`;
    const rows: FileRow[] = [];
    codec.decode(asBuffer(this.#connection.all(sql, [JSON.stringify(ids)])[0]?.[0]).toString(), (row) =>
      rows.push(row),
    );
    return rows;
  }

  /** In the order of their ids. */
  batches(ids: readonly number[]): Map<number, Batch> {
    const rows = this.#connection.all(`select id, data from store.batches where id ${ANY_OF}`, [JSON.stringify(ids)]);
    if (rows.length !== ids.length) throw new StoreError("damaged");
    return new Map(rows.map(([id, data]) => [id as number, decodeBatch(id as number, asBuffer(data))]));
  }

  /** A session is sought in the text of their results for a basis, so a family that has none is always given. */
  *familiesWithin({ startMs, endMs, session = "" }: Reach, basis: string, withResults: boolean): Generator<FamilyRow> {
    const results = withResults ? "coalesce(data, '')" : "''";
    const line = `id || char(10) || harness || char(10) || members || char(10) || ${results}`;
    const sought = /^[\w.-]+$/.test(session) ? [`"${session}`] : [];
    const mentions = sought.length > 0 ? `and (data is null or instr(data, ?) or instr(data, '"gap"'))` : "";
    const from = `store.families left join store.results on family = id and basis = ? where last_ms >= ? and first_ms < ? ${mentions}`;
    const parameters = [basis, bounded(startMs), bounded(endMs), ...sought];
    for (const [page] of this.#pages(
      `id, ${line} as line from ${from}`,
      ["group_concat(line, char(10))"],
      parameters,
    )) {
      const lines = (page as Buffer).toString().split("\n");
      for (let at = 0; at < lines.length; at += 4) {
        const results = lines[at + 3];
        if (results === undefined) throw new StoreError("damaged");
        yield { id: Number(lines[at]), harness: lines[at + 1] as string, members: lines[at + 2] as string, results };
      }
    }
  }

  /** The links of some of a harness's families at a time, end to end. `lengths` gives each one's id and length, and is seldom needed. */
  *linksOf(harness: string): Generator<{ links: Int32Array; lengths(): [id: number, links: number][] }> {
    const aggregates = ["group_concat(links, '')", "json_group_array(json_array(id, length(links) / 4))"];
    for (const [joined, lengths] of this.#pages("id, links from store.families where harness = ?", aggregates, [
      harness,
    ])) {
      const { buffer, byteOffset, length } = joined as Buffer;
      yield { links: new Int32Array(buffer, byteOffset, length >> 2), lengths: () => parsed(String(lengths)) };
    }
  }

  /** The members of some families, as JSON. */
  membersOf(ids: readonly number[]): string[] {
    const sql = `select cast(json_group_array(members) as blob) from store.families where id ${ANY_OF}`;
    return ids.length === 0
      ? []
      : parsed(asBuffer(this.#connection.all(sql, [JSON.stringify(ids)])[0]?.[0]).toString());
  }

  /** The formats of a harness's families, with null for a family of several, and how many families there are. */
  formatsOf(harness: string): { formats: (string | null)[]; families: number } {
    const sql =
      "select cast(json_group_array(distinct format) as blob), count(*) from store.families where harness = ?";
    const [[formats, families]] = this.#connection.all(sql, [harness]) as [[unknown, number]];
    return { formats: parsed(asBuffer(formats).toString()), families };
  }

  remove(table: "files" | "batches" | "families", ids: readonly number[]): void {
    if (ids.length === 0) return;
    this.#connection.run(`delete from store.${table} where id ${ANY_OF}`, [JSON.stringify(ids)]);
    if (table === "families")
      this.#connection.run(`delete from store.results where family ${ANY_OF}`, [JSON.stringify(ids)]);
  }

  putFiles(heads: readonly [id: number, head: string][]): void {
    this.#putEach("replace into store.files select value ->> 0, value ->> 1 from json_each(?)", heads);
  }

  putBatch(id: number, batch: Batch): void {
    this.#connection.run("insert into store.batches values (?, ?)", [id, encodeBatch(id, batch)]);
  }

  putFamily(id: number, { harness, format, firstMs, lastMs, members, links }: NewFamily): void {
    const row = [id, harness, format, firstMs, lastMs, JSON.stringify(members), Buffer.from(links.buffer)];
    this.#connection.run("insert into store.families values (?, ?, ?, ?, ?, ?, ?)", row);
  }

  /** Ends a change to files. `untouched` spares the reading of the heads that it covers. */
  putState(nextId: number, kinds: string, untouched?: PartialChecksum): void {
    const checksum = this.#checksum(untouched?.kinds === kinds ? untouched : checksumOfKinds(kinds));
    this.#connection.run("update store.state set next_id = ?, kinds = ?, checksum = ?, searched = null", [
      nextId,
      kinds,
      checksum,
    ]);
  }

  lastSearch(): LastSearch | undefined {
    const text = this.#text("searched");
    return text === "" ? undefined : parsed(text);
  }

  putLastSearch(search: LastSearch): void {
    this.#connection.run("update store.state set searched = ?", [JSON.stringify(search)]);
  }

  /** Those of a family that has gone meanwhile are left out. */
  putResults(basis: string, results: ReadonlyMap<number, string>): void {
    const bases = parsed<string[]>(this.#text("bases"));
    if (!bases.includes(basis)) {
      const kept = JSON.stringify([...bases, basis].slice(-BASES_KEPT));
      this.#connection.run("update store.state set bases = ?", [kept]);
      if (bases.length >= BASES_KEPT)
        this.#connection.run(`delete from store.results where basis not ${ANY_OF}`, [kept]);
    }
    const sql = `replace into store.results select families.id, ?, value ->> 1
      from json_each(?) as given cross join store.families on families.id = value ->> 0`;
    this.#putEach(sql, [...results], basis);
  }

  #putEach(sql: string, rows: readonly unknown[], ...first: string[]): void {
    for (let at = 0; at < rows.length; at += ROWS_PER_PAGE)
      this.#connection.run(sql, [...first, JSON.stringify(rows.slice(at, at + ROWS_PER_PAGE))]);
  }

  #value(sql: string): unknown {
    return this.#connection.all(sql)[0]?.[0];
  }

  #text(column: string): string {
    return asBuffer(this.#value(`select cast(${column} as blob) from store.state`)).toString();
  }

  /** Of the kinds and all heads, each followed by a comma. */
  #checksum(from: PartialChecksum, onPage?: (heads: Buffer, soFar: PartialChecksum) => void): number {
    let { checksum } = from;
    const aggregates = ["group_concat(head) || ','", "max(id)"];
    for (const [heads, lastId] of this.#pages("id, head from store.files where true", aggregates, [], from.lastId)) {
      checksum = crc32(heads as Buffer, checksum);
      onPage?.(heads as Buffer, { kinds: from.kinds, lastId: Number(String(lastId)), checksum });
    }
    return checksum;
  }

  /** Some aggregates, as bytes, over each page of the rows that `selection` gives. */
  *#pages(
    selection: string,
    aggregates: readonly string[],
    parameters: readonly (string | number)[],
    afterId = 0,
  ): Generator<Buffer[]> {
    const columns = aggregates.map((each) => `cast(${each} as blob)`).join();
    const sql = `select max(id), count(*), ${columns} from (select ${selection} and id > ? order by id limit ${ROWS_PER_PAGE})`;
    for (let after = afterId, count = ROWS_PER_PAGE; count === ROWS_PER_PAGE; ) {
      const [row] = this.#connection.all(sql, [...parameters, after]) as [[number, number, ...unknown[]]];
      [after, count] = row;
      if (count > 0) yield row.slice(2).map(asBuffer);
    }
  }
}

export function parsed<T>(text: string): T {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new StoreError("damaged", { cause });
  }
}
