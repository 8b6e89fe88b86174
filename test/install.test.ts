/* Installs the packages outside the checkout, as users do. npm's own settings reach it through `npm test`. */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { countsOf, filesUnder, folder, ROOT } from "./support/files.js";
import { copyExamples, PAGES, samplesIn } from "./support/manual.js";
import { writeAllHarnesses } from "./support/samples.js";

const tool = (name) => join(ROOT, "node_modules/.bin", name);
const { devDependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

function run(cwd, program, args, variables = {}) {
  const env = { ...process.env, npm_config_local_prefix: undefined, ...variables };
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
  expect(status, `${program} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

function projectWith(...packages) {
  const project = folder({ "package.json": { private: true, type: "module" } });
  run(project, "npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", ...packages]);
  return project;
}

describe("the packed libraries", () => {
  const packs = folder();
  const tarballs = (pattern = /./) => filesUnder(packs).filter((path) => pattern.test(basename(path)));
  const LIBRARIES = readdirSync(join(ROOT, "packages")).filter((name) => name !== "cli");
  beforeAll(() => {
    run(ROOT, tool("pnpm"), [
      "--filter",
      "!tollbook",
      "--filter",
      "!@tollbook/cli",
      "pack",
      "--pack-destination",
      packs,
    ]);
  });

  test.each(LIBRARIES)("%s passes publint and arethetypeswrong, and has its licence", (name) => {
    const [tarball] = tarballs(new RegExp(`^tollbook-${name}-`));
    run(packs, tool("publint"), ["run", tarball, "--strict"]);
    run(packs, tool("attw"), [tarball, "--profile", "esm-only", "--no-definitely-typed"]);
    expect(run(packs, "tar", ["-tzf", tarball]).split("\n")).toEqual(
      expect.arrayContaining(["package/LICENSE", "package/README.md"]),
    );
  });

  test("run the manual's code, which type-checks and prints what its comments say", () => {
    const project = projectWith(
      ...tarballs(),
      ...["@types/node", "fast-check"].map((name) => `${name}@${devDependencies[name]}`),
    );
    copyExamples(project);
    const samples = PAGES.flatMap((page) => samplesIn(page, "ts"));
    for (const [index, code] of samples.entries()) writeFileSync(join(project, `sample-${index}.ts`), code);
    const compilerOptions = {
      strict: true,
      module: "nodenext",
      target: "es2022",
      types: ["node"],
      allowJs: true,
      maxNodeModuleJsDepth: 1,
      outDir: "out",
    };
    writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, include: ["*.ts"] }));
    run(project, tool("tsc"), []);
    expect(samples.length).toBeGreaterThan(0);
    expect(
      samples.map((_, index) =>
        run(project, process.execPath, [`out/sample-${index}.js`], { NO_COLOR: "1", FORCE_COLOR: undefined }).trim(),
      ),
    ).toEqual(samples.map((code) => code.match(/(?<=\/\/ → ).*/g).join("\n")));
  });

  test("parse with only core and one parser, and no native driver", () => {
    const project = projectWith(...tarballs(/-(?:core|parser-claude)-/));
    const log = readFileSync(join(ROOT, "examples/ci/review/agent.log"), "utf8");
    const code = `import { parseLog } from "@tollbook/core"; import { claude } from "@tollbook/parser-claude";
      console.log((await parseLog(new Blob([process.argv[1]]).stream(), claude)).summary().costUsd.toFixed(2));`;
    expect(run(project, process.execPath, ["--input-type=module", "-e", code, log])).toBe("1.21\n");
    expect(readdirSync(join(project, "node_modules"))).not.toContain("libsql");
  });
});

describe("the command line", () => {
  function expectMainJob(program) {
    const { root, served } = writeAllHarnesses(4);
    const { rows } = JSON.parse(run(folder(), program, [root, "--by", "harness", "--json"], { TOLLBOOK_THREADS: "2" }));
    expect(Object.fromEntries(rows.map((row) => [row.key.harness, countsOf(row)]))).toEqual(served);
    expect(run(folder(), program, [root, "--format", "html"])).toContain(`<div class="plot">`);
  }

  test("runs from its tarball, with threads and SQLite", () => {
    const packs = folder();
    // Building again would take dist/ from under the other tests.
    run(ROOT, tool("pnpm"), ["pack", "--config.ignore-scripts=true", "--pack-destination", packs]);
    expectMainJob(join(projectWith(...filesUnder(packs)), "node_modules/.bin/tollbook"));
  });

  // It installs the last commit, which only in CI is the code under test.
  test.runIf(process.env.CI)("runs from a git URL", { timeout: 600_000 }, () => {
    const prefix = folder();
    run(prefix, "npm", ["install", "--global", "--install-links", "--prefix", prefix, `git+${pathToFileURL(ROOT)}`]);
    expectMainJob(join(prefix, "bin/tollbook"));
  });
});
