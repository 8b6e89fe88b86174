import { closeSync, existsSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { type Connection, closing, connect, StoreError } from "./connection.js";

const WAIT_FOR_LOCK_MS = 1000;
const ROWS_PER_PAGE = 2000;
/** A blob can be a megabyte, and a page of them is held whole. */
const BLOBS_PER_PAGE = 200;
const JOINED_BYTES = 1 << 20;
const WAL_VERSION_AT = 18;

export const asBuffer = (blob: unknown): Buffer =>
  Buffer.isBuffer(blob) ? blob : Buffer.from((blob ?? new ArrayBuffer(0)) as ArrayBuffer);

const parseBlob = <T>(blob: unknown): T => JSON.parse(asBuffer(blob).toString()) as T;

/**
 * A database open for reading. Rows cross from the driver a page at a time, as one value:
 * it takes microseconds over each row, which would be most of the time.
 */
export class Database {
  readonly connection: Connection;
  #tables: string[] | undefined;

  constructor(connection: Connection) {
    this.connection = connection;
  }

  hasTable(name: string): boolean {
    this.#tables ??= this.#json<string[]>(
      "select cast(json_group_array(name) as blob) from store.sqlite_master where type = 'table'",
    );
    return this.#tables.includes(name);
  }

  columns(table: string): string[] {
    return this.#json(`select cast(json_group_array(name) as blob) from pragma_table_info('${table}', 'store')`);
  }

  /** Each row that meets `condition`, as its row id and then `expressions`, none of which may be a blob. */
  *rows(
    table: string,
    expressions: readonly string[],
    condition = "true",
  ): Generator<[rowId: number, ...values: unknown[]]> {
    for (const { page } of this.#pages(table, ROWS_PER_PAGE)) {
      const sql = `select cast(json_group_array(json_array(rowid, ${expressions.join(", ")})) as blob) from store.${table} where rowid between ? and ? and (${condition})`;
      yield* this.#json<[number, ...unknown[]][]>(sql, page);
    }
  }

  /** Each non-empty blob of a column, with its row's value of `key`. */
  *blobs(
    table: string,
    key: string,
    column: string,
    perPage = BLOBS_PER_PAGE,
  ): Generator<[key: unknown, blob: Buffer]> {
    const blob = `cast(${column} as blob)`;
    const rows = `from store.${table} where rowid between ? and ? and octet_length(${column}) > 0`;
    const sql = `select cast(json_group_array(json_array(${key}, length(${blob}))) as blob), cast(group_concat(${blob}, '') as blob) ${rows}`;
    const eachSql = `select cast(json_array(${key}) as blob), ${blob} ${rows}`;
    for (const { page, weight: pageBytes } of this.#pages(table, perPage, `octet_length(${column})`)) {
      // Joining large blobs would copy each several times, and gain nothing.
      if (pageBytes > JOINED_BYTES) {
        for (const [value, bytes] of this.connection.all(eachSql, page))
          yield [parseBlob<[unknown]>(value)[0], asBuffer(bytes)];
        continue;
      }
      const [[index, joined]] = this.connection.all(sql, page) as [[unknown, unknown]];
      const bytes = asBuffer(joined);
      let start = 0;
      for (const [value, length] of parseBlob<[unknown, number][]>(index)) {
        yield [value, bytes.subarray(start, start + length)];
        start += length;
      }
    }
  }

  /**
   * Ranges of row ids, each with so many rows, and the sum of `weigh` over them. They are found one by one,
   * so that damage further on does not cost these.
   */
  *#pages(
    table: string,
    size: number,
    weigh = "0",
  ): Generator<{ page: [first: number, last: number]; weight: number }> {
    const sql = `select max(rowid), count(*), total(weight) from (select rowid, ${weigh} as weight from store.${table} where rowid >= ? order by rowid limit ${size})`;
    for (let first = Number.MIN_SAFE_INTEGER, rows = size; rows === size; ) {
      const [[last, found, weight]] = this.connection.all(sql, [first]) as [[number, number, number]];
      if (found > 0 && last >= first) yield { page: [first, last], weight };
      rows = last >= first && Number.isSafeInteger(last) ? found : 0;
      first = last + 1;
    }
  }

  #json<T>(sql: string, parameters: readonly number[] = []): T {
    return parseBlob(this.connection.all(sql, parameters)[0]?.[0]);
  }
}

export function usesWal(path: string): boolean {
  const byte = Buffer.alloc(1);
  const descriptor = openSync(path, "r");
  try {
    readSync(descriptor, byte, 0, 1, WAL_VERSION_AT);
  } finally {
    closeSync(descriptor);
  }
  return byte[0] === 2;
}

/** Opens a file without taking a lock, so what is read while another program writes may be torn. */
export function connectUnlocked(path: string): Connection {
  if (!existsSync(`${path}-wal`)) return connect(path, "mode=ro&immutable=1", "");
  // In exclusive mode SQLite keeps the log's index in memory, and `unix-none` takes no lock.
  const vfs = process.platform === "win32" ? "win32-none" : "unix-none";
  return connect(path, `mode=ro&vfs=${vfs}`, "pragma locking_mode = exclusive");
}

/** The driver ignores its `readonly` option; `mode=ro` does refuse writes. */
export const connectToRead = (path: string, waitMs: number): Connection =>
  connect(path, "mode=ro", `pragma busy_timeout = ${waitMs}`);

/** Whether nobody has a WAL database open. An ordinary open would make `-shm` and `-wal` files, or fail in a read-only folder. */
export const isClosedWal = (path: string): boolean => usesWal(path) && !existsSync(`${path}-shm`);

/**
 * Reads a database in one snapshot, and leaves no new file beside it. The driver is loaded on the first call.
 * `read` is called again if a program starts to write while no lock can be taken.
 */
export function readDatabase<T>(given: string, read: (database: Database) => T, waitMs = WAIT_FOR_LOCK_MS): T {
  const path = realpathSync(given);
  const readBy = (connection: Connection): T =>
    closing(connection, () => {
      connection.exec("begin");
      return read(new Database(connection));
    });
  if (!isClosedWal(path)) return readBy(connectToRead(path, waitMs));

  const { mtimeMs } = statSync(path);
  const disturbed = (): boolean => statSync(path).mtimeMs !== mtimeMs;
  try {
    const result = readBy(connectUnlocked(path));
    if (!disturbed()) return result;
  } catch (error) {
    if (!(error instanceof StoreError && disturbed())) throw error;
  }
  return readBy(connectToRead(path, waitMs));
}
