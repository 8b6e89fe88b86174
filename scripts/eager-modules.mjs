/*
 * esbuild puts a module that `import()` can reach, and all that it imports, into a function that runs on first use.
 * Their constants become variables, which V8 must load and check at every use. So the modules that every run needs
 * are kept out of reach: the others get their exports through a list that the entry fills.
 */
import { resolve } from "node:path";
import { build } from "esbuild";

const LIST = "eagerModules";

/** Stands first in the function that holds the bundle. */
export const EAGER_BANNER = `const ${LIST} = [];`;

/**
 * @param {import("esbuild").BuildOptions & { absWorkingDir: string, entryPoints: [string] }} options
 * @param {string} root The module whose static imports every run needs.
 * @returns {Promise<import("esbuild").Plugin>}
 */
export async function withEagerModules(options, root) {
  const { absWorkingDir, entryPoints } = options;
  const { inputs } = (await build({ ...options, write: false, metafile: true })).metafile;
  const eager = new Set([root]);
  for (const path of eager)
    for (const { path: imported, kind } of inputs[path]?.imports ?? [])
      if (kind === "import-statement" && imported.startsWith("packages/")) eager.add(imported);

  /** By importer and specifier. @type {Map<string, string>} */
  const reached = new Map();
  for (const [importer, { imports }] of Object.entries(inputs))
    for (const { path, original } of eager.has(importer) ? [] : imports)
      if (eager.has(path)) reached.set(`${resolve(absWorkingDir, importer)} ${original}`, path);

  const shared = [...new Set(reached.values())];
  const alone = { absWorkingDir, entryPoints: shared, outdir: "unused", format: /** @type {const} */ ("esm") };
  const outputs = Object.values((await build({ ...alone, write: false, metafile: true })).metafile.outputs);
  const names = shared.map((path) => outputs.find(({ entryPoint }) => entryPoint === path)?.exports ?? []);
  const filling = shared.map((path, at) => {
    const members = names[at]?.map((name) => `${name}: m${at}.${name}`);
    return `import * as m${at} from "./${path}"; ${LIST}[${at}] = { ${members} };`;
  });

  return {
    name: "with-eager-modules",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /./ }, ({ path, importer, kind }) => {
        if (kind === "entry-point") return { path: "entry", namespace: "eager" };
        const target = reached.get(`${importer} ${path}`);
        return target === undefined ? undefined : { path: String(shared.indexOf(target)), namespace: "eager" };
      });
      onLoad({ filter: /./, namespace: "eager" }, ({ path }) => ({
        resolveDir: absWorkingDir,
        contents:
          path === "entry"
            ? `${filling.join("\n")} import "./${entryPoints[0]}";`
            : `export const { ${names[Number(path)]} } = ${LIST}[${path}];`,
      }));
    },
  };
}
