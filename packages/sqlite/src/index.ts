export { type Connection, isSqlite, StoreError, writeDatabase } from "./connection.js";
export { Database, readDatabase } from "./database.js";
