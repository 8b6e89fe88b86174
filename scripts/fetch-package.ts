import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";

const CACHE = join(import.meta.dirname, "../node_modules/.cache/tollbook");

/** Unpacks an npm package that is no dependency of ours, without its dependencies or scripts, and returns its folder. */
export function fetchPackage(name: string, version: string): string {
  const folder = join(CACHE, `${name.replaceAll("/", "+")}@${version}`);
  if (!existsSync(join(folder, "package"))) {
    mkdirSync(folder, { recursive: true });
    const tarball = execFileSync("npm", ["pack", "--silent", `${name}@${version}`], {
      cwd: folder,
      encoding: "utf8",
    }).trim();
    execFileSync("tar", ["xzf", tarball], { cwd: folder });
  }
  return join(folder, "package");
}
