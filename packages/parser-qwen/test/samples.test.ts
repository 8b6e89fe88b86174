import { join } from "node:path";
import { conformanceChecks } from "@tollbook/core/testing";
import { test } from "vitest";
import { qwen } from "../src/index.js";

const samples = [join(import.meta.dirname, "samples")];
const updateExpected = process.env.UPDATE_EXPECTED === "1";

for (const { name, run } of conformanceChecks({ parser: qwen, samples, updateExpected, runs: 100 })) test(name, run);
