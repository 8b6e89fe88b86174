import { stemOf } from "../contract/names.js";
import { TollbookError } from "../errors.js";
import { labelNameFault } from "../query/keys.js";

export function checkLabelName(name: string, option: string): string {
  const fault = labelNameFault(name);
  if (fault) throw new TollbookError("invalid-option", `${option}: ${fault}`);
  return name;
}

/** Takes labels from the leading parts of a path, by a pattern such as `{team}/run-{job}`. `*` stands for any one part. */
export class PathLayout {
  readonly names: string[] = [];
  readonly #parts: { expression: RegExp; names: string[] }[];

  constructor(pattern: string) {
    const parts = pattern.split(/[\\/]/).filter((part) => part !== "" && part !== ".");
    this.#parts = parts.map((part) => {
      const names: string[] = [];
      const source = part.replace(/\{([^{}]*)\}|[^\w]/g, (whole, name: string | undefined) => {
        if (whole === "{" || whole === "}")
          throw new TollbookError("invalid-option", `--layout ${pattern} has a brace with no partner`);
        if (name === undefined) return whole === "*" ? ".*" : `\\${whole}`;
        names.push(checkLabelName(name.trim(), "--layout"));
        return "(.+?)";
      });
      this.names.push(...names);
      return { expression: new RegExp(`^${source}$`, "s"), names };
    });
    if (this.names.length === 0 || new Set(this.names).size < this.names.length) {
      throw new TollbookError(
        "invalid-option",
        `--layout needs label names in braces, each once, such as '{team}/{job}', not "${pattern}"`,
      );
    }
  }

  /** Whether a path is one of those that the pattern names: a folder at any of its parts, or a file at its last. */
  namesPath(parts: readonly string[], kind: "folder" | "file"): boolean {
    const own = this.#parts.slice(0, parts.length);
    if (parts.length > this.#parts.length || (kind === "file" && parts.length < this.#parts.length)) return false;
    const fits = ({ expression }: { expression: RegExp }, at: number): boolean => {
      const part = parts[at] as string;
      return expression.test(part) || (kind === "file" && at === parts.length - 1 && expression.test(stemOf(part)));
    };
    return own.some(({ names }) => names.length > 0) && own.every(fits) && !parts.at(-1)?.startsWith(".");
  }

  /** `parts` is a file's path below the PATH it was found under. Labels stop at the first part that does not fit. */
  addLabels(parts: readonly string[], labels: Map<string, string>): void {
    for (const [index, { expression, names }] of this.#parts.entries()) {
      const part = parts[index];
      if (part === undefined) return;
      const match = (index === parts.length - 1 && expression.exec(stemOf(part))) || expression.exec(part);
      if (!match) return;
      for (const [at, name] of names.entries()) labels.set(name, match[at + 1] as string);
    }
  }
}
