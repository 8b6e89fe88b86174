import { writeFileSync } from "node:fs";
import { type Connection, writeDatabase } from "../../packages/sqlite/src/index.js";

/** Fills a database, making it if need be, in one transaction that does not wait for the disk. */
export function fillDatabase(path: string, fill: (connection: Connection) => void): void {
  writeFileSync(path, "", { flag: "a" });
  writeDatabase(path, 0, (connection) => {
    connection.exec("pragma store.synchronous = off; begin");
    fill(connection);
    connection.exec("commit");
  });
}
