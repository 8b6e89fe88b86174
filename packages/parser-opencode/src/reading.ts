import { amended, type Parser } from "@tollbook/core/parser";
import { database } from "./database.js";
import type { Dialect } from "./dialect.js";
import { sessionExport } from "./export.js";
import { priceIds } from "./models.js";
import { LOST_OPENING, NEXT_STEP } from "./run-edges.js";
import { serverReply } from "./server.js";
import { stdout } from "./stdout.js";
import { titleOf } from "./title.js";
import { SOURCES } from "./tokens.js";

type Reading = Pick<Parser, "formats" | "priceIds" | "reportedCost" | "rules" | "titleOf">;

/** The members of a parser that OpenCode and its forks share. */
export const readingOf = (dialect: Dialect): Reading => ({
  formats: [stdout, sessionExport, serverReply, database].map((formatOf) => formatOf(dialect)),
  priceIds,
  reportedCost: "list-price",
  rules: {
    sources: SOURCES,
    forkCopies: "new-id",
    totals: {
      // A 2.x counter is the sum of the 2.x rows as they stand, with a cost of 0 where there was no price.
      asCounted(_request, _reading, copies) {
        const row = copies.find(({ source }) => source === "v2");
        return row && amended(row, { reportedUsd: row.reportedUsd ?? 0 });
      },
    },
    runs: {
      unfinished: "lower-bound",
      coveredBy: { [LOST_OPENING]: ["json", "v1", "v2"] },
      endedByLaterUsage: [NEXT_STEP],
    },
  },
  titleOf,
});
