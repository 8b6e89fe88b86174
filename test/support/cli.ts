import { spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { folder, ROOT } from "./files.js";

export const CLI = join(ROOT, "dist/main.cjs");

function settings({ cwd = folder(), home = folder(), env = {} }) {
  return { cwd, env: { PATH: process.env.PATH, HOME: home, TZ: "UTC", ...env } };
}

/** Runs the built command line, in an empty folder and with an empty home unless it is given others. */
export function tollbook(args, { input, node = [], unprivileged = false, ...options } = {}) {
  // Root ignores permissions unless it gives up that power.
  const prefix =
    unprivileged && process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] : [];
  const [program, ...rest] = [...prefix, process.execPath, ...node, CLI, ...args];
  const { status, stdout, stderr } = spawnSync(program, rest, {
    ...settings(options),
    input,
    maxBuffer: 1 << 28,
    timeout: 100_000,
  });
  return {
    status,
    bytes: stdout,
    stdout: stdout.toString(),
    stderr: stderr.toString(),
    get json() {
      return JSON.parse(this.stdout);
    },
  };
}

/** Starts it. `until` resolves with the next JSON line that passes a test. */
export function startTollbook(args, options = {}) {
  const child = spawn(process.execPath, [CLI, ...args], settings(options));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const exited = new Promise((done) => child.on("close", (code, signal) => done(code ?? signal)));
  async function until(holds) {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (holds(JSON.parse(line.value))) return JSON.parse(line.value);
    }
    throw new Error("the output ended");
  }
  return { child, exited, until };
}
