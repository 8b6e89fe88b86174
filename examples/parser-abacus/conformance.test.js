import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { conformanceChecks } from "@tollbook/core/testing";
import parser from "./src/index.js";

const samples = [fileURLToPath(new URL("samples", import.meta.url))];
for (const { name, run } of conformanceChecks({ parser, samples })) test(name, run);
