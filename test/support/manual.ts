import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { filesUnder, ROOT } from "./files.js";

export const PAGES = [
  join(ROOT, "README.md"),
  ...filesUnder(join(ROOT, "docs")).filter((path) => path.endsWith(".md")),
];

export const BLOCK = /^```(\w+)\n([\s\S]*?)^```$/gm;

export const samplesIn = (page, language) =>
  [...readFileSync(page, "utf8").matchAll(BLOCK)].filter((block) => block[1] === language).map((block) => block[2]);

export const copyExamples = (to) =>
  cpSync(join(ROOT, "examples"), join(to, "examples"), {
    recursive: true,
    filter: (path) => !path.includes("node_modules"),
  });
