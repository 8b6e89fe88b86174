import { database } from "./lines.js";

/** The samples that are databases, by their paths in `samples/`. */
export const databases = () => ({
  "database.db": database(
    "stored",
    [
      [702, [900, 0, 4000, 150], 2],
      [705, [5000, 0, 0, 400], 3, "compaction"],
    ],
    700,
  ),
  "five-sources/session-store.db": database(
    "five",
    [
      [102, [1000, 0, 3000, 100]],
      [104, [200, 3000, 500, 300]],
    ],
    100,
  ),
});
