import { type Dialect, isMeasured, majorOf } from "@tollbook/parser-opencode";

/** The CLI shares its version numbers with the Kilo Code extension, so they are far above OpenCode's. */
const FIRST_MAJOR = 7;

export const KILO: Dialect = {
  isFork: true,
  claimOnStep: isMeasured,
  claimOnVersion: (major) => major >= FIRST_MAJOR,
  ownsDatabase(database) {
    if (database.hasTable("kilo_board")) return true;
    // Not every version need have the board.
    try {
      return [...database.rows("session", ["version"])].some(([, version]) => majorOf(version) >= FIRST_MAJOR);
    } catch {
      // With no sessions to go by, the next parser reads the file and reports its damage.
      return false;
    }
  },
  costHoldsSubagents: true,
};
