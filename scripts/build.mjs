/* Bundles the command line into dist/. It is plain JavaScript, since it runs before anything is installed. */
import { execFileSync, execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** @param {string} path */
const contentOf = (path) => (existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : undefined);

// npm cannot install a pnpm workspace, so it fetches pnpm to do that. pnpm keeps a copy of the lockfile that it installed.
const installed =
  contentOf("node_modules/.pnpm/lock.yaml") === contentOf("pnpm-lock.yaml") &&
  existsSync(join(root, "packages/core/node_modules"));
if (!installed && !process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  const install = "install --frozen-lockfile --ignore-scripts --prod=false --config.confirmModulesPurge=false";
  // Its output goes to stderr: `npm start` prints reports on stdout.
  execSync(`npm exec --yes --global=false -- ${manifest.packageManager} ${install}`, {
    cwd: root,
    stdio: ["ignore", 2, 2],
  });
}

const BUILD_MARK = "the hash of this bundle";

/**
 * Two libraries load this module for what they seldom do, which would add to every start.
 * @type {import("esbuild").Plugin}
 */
const withoutSubprocesses = {
  name: "without-subprocesses",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(?:node:)?child_process$/ }, ({ path, importer }) =>
      /commander|detect-libc/.test(importer) ? { path, namespace: "lazy" } : undefined,
    );
    onLoad({ filter: /./, namespace: "lazy" }, () => ({
      contents: `module.exports = new Proxy({}, { get: (_, name) => process.getBuiltinModule("node:child_process")[name] })`,
    }));
  },
};

/**
 * Bundles libsql's JavaScript, which takes longer to find and compile than its native part takes to load.
 * That part is still taken from beside the installed package, whose version is pinned.
 * @type {import("esbuild").Plugin}
 */
const withDriver = {
  name: "with-driver",
  setup({ onLoad }) {
    /** @type {(filter: RegExp, loader: "js" | "ts", from: string, to: string) => void} */
    const replace = (filter, loader, from, to) =>
      onLoad({ filter }, ({ path }) => {
        const text = readFileSync(path, "utf8");
        if (!text.includes(from)) throw new Error(`${path} no longer has ${from}`);
        return { contents: text.replace(from, to), loader };
      });
    // Resolving a package with `exports` loads Node's resolver of ES modules, so the usual folders are tried first.
    const besideLibsql = `(() => {
      const [{ createRequire }, fs, path] = [require("node:module"), require("node:fs"), require("node:path")];
      const { resolve } = createRequire(bundleUrl);
      const entries = resolve.paths("libsql").map((folder) => path.join(folder, "libsql", "index.js"));
      return createRequire(fs.realpathSync(entries.find(fs.existsSync) ?? resolve("libsql")));
    })()`;
    replace(/sqlite.src.driver\.ts$/, "ts", 'createRequire(import.meta.url)("libsql")', 'require("libsql")');
    replace(/node_modules.libsql.index\.js$/, "js", "return require(`@libsql/", `return ${besideLibsql}(\`@libsql/`);
  },
};

const { build } = await import("esbuild");
const { EAGER_BANNER, withEagerModules } = await import("./eager-modules.mjs");
const shared = {
  absWorkingDir: root,
  bundle: true,
  conditions: ["tollbook-source"],
  logLevel: "warning",
  metafile: true,
};
const forNode = { ...shared, platform: "node", target: "node20", format: "cjs" };
const bundleOptions = {
  ...forNode,
  entryPoints: ["packages/cli/src/bundle.ts"],
  outfile: "dist/bundle.js",
  // One function, which the launcher calls with what a module would have.
  banner: { js: `(function (require, bundleUrl, importModule) { "use strict"; ${EAGER_BANNER}` },
  footer: { js: "})" },
  define: {
    TOLLBOOK_VERSION: JSON.stringify(manifest.version),
    TOLLBOOK_BUILD: JSON.stringify(BUILD_MARK),
    "import.meta.url": "bundleUrl",
  },
  supported: { "dynamic-import": false },
  // This also inlines constants, which a bundle would otherwise hold in variables.
  minifySyntax: true,
  minifyWhitespace: true,
  // Every start reads all of the source. A profile is easier to follow with the names kept.
  minifyIdentifiers: !process.env.TOLLBOOK_KEEP_NAMES,
  lineLimit: 200,
  plugins: [withoutSubprocesses, withDriver],
};
const eagerModules = await withEagerModules(bundleOptions, "packages/cli/src/parsers.ts");
rmSync(join(root, "dist"), { recursive: true, force: true });
const results = await Promise.all([
  build({ ...forNode, entryPoints: ["packages/cli/src/launcher.cts"], outfile: manifest.bin.tollbook }),
  build({ ...bundleOptions, plugins: [...bundleOptions.plugins, eagerModules] }),
  build({
    ...shared,
    entryPoints: ["packages/cli/page/page.ts", "packages/cli/page/page.css"],
    outdir: "dist",
    minify: true,
    target: "es2022",
  }),
]);

// A ledger's stored results hold only for the code that worked them out.
const bundle = /** @type {string} */ (contentOf("dist/bundle.js"));
const hash = createHash("sha256").update(bundle).digest("hex").slice(0, 16);
writeFileSync(join(root, "dist/bundle.js"), bundle.replace(JSON.stringify(BUILD_MARK), JSON.stringify(hash)));
if (!contentOf("dist/bundle.js")?.includes(hash)) throw new Error("the bundle has no place for its hash");

const bundled = results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
const libraries = new Set(bundled.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
const licences = [...libraries].sort().map((folder) => {
  const file = readdirSync(join(root, folder)).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence to ship with the bundle`);
  return `==== ${folder.split("node_modules/").at(-1)} ====\n\n${contentOf(join(folder, file))}`;
});
writeFileSync(join(root, "dist/LICENSES.txt"), licences.join("\n"));

// A report makes V8 compile what most runs need. It finds some of the sample logs in its ledger, and reads the others.
const home = mkdtempSync(join(tmpdir(), "tollbook-build-"));
/** Every start pays for all that is compiled, so only the commonest harnesses are. @param {string} folder */
function addSamples(folder) {
  for (const harness of ["claude", "codex"])
    cpSync(join(root, "examples/logs", harness), join(home, ".claude/projects", folder), { recursive: true });
}
try {
  const env = { HOME: home, USERPROFILE: home, SystemRoot: process.env.SystemRoot };
  for (const [copy, script] of [
    ["kept", manifest.bin.tollbook],
    ["new", "scripts/save-bytecode.cjs"],
  ]) {
    addSamples(copy);
    execFileSync(process.execPath, [join(root, script)], { cwd: home, env, stdio: "ignore" });
  }
  mkdirSync(join(home, ".config/tollbook"), { recursive: true });
  writeFileSync(join(home, ".config/tollbook/budgets.yaml"), "budgets:\n  - { name: daily, period: day, usd: 9 }\n");
  addSamples("latest");
  const input = JSON.stringify({ hook_event_name: "UserPromptSubmit" });
  const hook = [join(root, "scripts/save-bytecode.cjs"), "hook", "--now", "2026-12-15"];
  execFileSync(process.execPath, hook, { cwd: home, env, input, stdio: ["pipe", "ignore", "ignore"] });
} finally {
  rmSync(home, { recursive: true });
}
