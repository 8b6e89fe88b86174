import { TollbookError } from "../errors.js";
import type { Sum } from "../price/sums.js";
import type { Calendar } from "./calendar.js";

export type KeyReader = (charge: Sum) => string | null;

const CALENDAR_KEYS = ["hour", "day", "week", "month"] as const;

const FIELD_KEYS = new Map<string, KeyReader>([
  ["harness", (charge) => charge.harness],
  ["model", (charge) => charge.model],
  ["session", ({ usage }) => usage.session],
  ["agent", ({ usage }) => usage.agent],
  ["project", ({ usage }) => usage.project],
  ["directory", ({ usage }) => usage.directory],
  ["branch", ({ usage }) => usage.branch],
  ["file", ({ usage }) => usage.file.path],
]);

/** A user's label may have one of these names, and then takes its place. */
const ATTRIBUTION_KEYS = new Map<string, KeyReader>([
  ["provider", ({ usage }) => usage.provider],
  ["effort", ({ usage }) => usage.effort],
  ["agent-type", ({ usage }) => usage.agentType],
  ["skill", ({ usage }) => usage.skill],
  ["mcp", ({ usage }) => usage.mcp],
]);

export const BUILT_IN_KEYS: readonly string[] = [...CALENDAR_KEYS, ...FIELD_KEYS.keys()];

/** Why a label cannot have a name, if it cannot. */
export function labelNameFault(name: string): string | undefined {
  if (BUILT_IN_KEYS.includes(name)) return `${name} is a built-in key, so a label needs another name`;
  return /^[^,=]+$/.test(name) ? undefined : "a label's name cannot be empty or hold a comma or an equals sign";
}

/** The keys that records can be grouped and picked by: the built-in ones, and the labels that something declares. */
export class Keys {
  /** Whether a reader of the hour has been made. */
  readsHours = false;

  constructor(
    readonly calendar: Calendar,
    readonly labelNames: ReadonlySet<string>,
    /** Those that a parser is loaded for, or a ledger holds. */
    readonly harnesses: readonly string[],
  ) {}

  get names(): string[] {
    return [...new Set([...BUILT_IN_KEYS, ...ATTRIBUTION_KEYS.keys(), ...[...this.labelNames].sort()])];
  }

  /** Refuses a name that is neither, so that a typo cannot merge or hide rows. */
  reader(name: string, refuse = (message: string): Error => new TollbookError("invalid-option", message)): KeyReader {
    const unit = CALENDAR_KEYS.find((key) => key === name);
    if (unit) {
      this.readsHours ||= unit === "hour";
      const keyOf = this.calendar.keyer(unit);
      return ({ usage }) => keyOf(usage.timeMs);
    }
    const field = FIELD_KEYS.get(name);
    if (field) return field;
    if (this.labelNames.has(name)) return ({ labels }) => labels.get(name) ?? null;
    const attribution = ATTRIBUTION_KEYS.get(name);
    if (attribution) return attribution;
    throw refuse(`"${name}" is neither a key nor a label; the names are ${this.names.join(", ")}`);
  }
}

/** The harness of a gap in a file that no parser claims. */
export const UNKNOWN_HARNESS = "unknown";

/** A gap that does not show whose it is may be anyone's. Its labels are known, though. */
export const gapMayBe = (key: string, value: string | null, isLabel: boolean): boolean =>
  key === "harness" ? value === UNKNOWN_HARNESS : value === null && !isLabel;
