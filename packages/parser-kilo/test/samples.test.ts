import { cpSync } from "node:fs";
import { join } from "node:path";
import { conformanceChecks, temporaryFolder } from "@tollbook/core/testing";
import { afterAll, test } from "vitest";
import { kilo } from "../src/index.js";
import { databases } from "./databases.js";

// The kit reads a copy of the samples that has the databases among them.
const [kept, copy] = [join(import.meta.dirname, "samples"), temporaryFolder(databases())];
cpSync(kept, copy, { recursive: true });
const updateExpected = process.env.UPDATE_EXPECTED === "1";
if (updateExpected) afterAll(() => cpSync(copy, kept, { recursive: true, filter: (path) => !path.endsWith(".db") }));

for (const { name, run } of conformanceChecks({ parser: kilo, samples: [copy], updateExpected, runs: 100 }))
  test(name, run);
