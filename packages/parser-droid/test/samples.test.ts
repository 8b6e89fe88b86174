import { join } from "node:path";
import { conformanceChecks } from "@tollbook/core/testing";
import { test } from "vitest";
import { droid } from "../src/index.js";

const samples = [join(import.meta.dirname, "samples")];
const updateExpected = process.env.UPDATE_EXPECTED === "1";

for (const { name, run } of conformanceChecks({ parser: droid, samples, updateExpected, runs: 100 })) test(name, run);
