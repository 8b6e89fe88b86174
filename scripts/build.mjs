/* Bundles the command line into dist/. It is plain JavaScript, since it runs before anything is installed. */
import { execSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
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

const { build } = await import("esbuild");
const shared = {
  absWorkingDir: root,
  bundle: true,
  outdir: "dist",
  conditions: ["tollbook-source"],
  logLevel: "warning",
};
rmSync(join(root, "dist"), { recursive: true, force: true });
await Promise.all([
  build({
    ...shared,
    entryPoints: { main: "packages/cli/src/main.ts", worker: "packages/cli/src/threads/worker.ts" },
    platform: "node",
    target: "node20",
    format: "esm",
    splitting: true,
    define: { TOLLBOOK_VERSION: JSON.stringify(manifest.version) },
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
  }),
  build({
    ...shared,
    entryPoints: ["packages/cli/page/page.ts", "packages/cli/page/page.css"],
    minify: true,
    target: "es2022",
  }),
]);
