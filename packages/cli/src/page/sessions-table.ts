/* The table of sessions, and the split that each opens onto. */
import { type Group, groupBy, obtain } from "@tollbook/core/sums";
import { causeName, KIND_WORDS } from "../output/cause-words.js";
import { dollars, durationText } from "../output/figures.js";
import { htmlText } from "../output/text.js";
import type { Cell, PageData, Session } from "./data.js";
import type { Explorer } from "./explorer.js";
import { note, shareBar } from "./markup.js";
import type { Table } from "./table.js";

const MINUTE_MS = 60_000;

interface Descriptions {
  cells: Map<string | null, Cell[]>;
  searched: Map<Session, string>;
}

/** Made when they are first needed, since most sessions are never looked at. */
const descriptions = new Map<PageData, Descriptions>();
const listed = new WeakMap<readonly Group[], Group[]>();

const describing = (data: PageData): Descriptions =>
  obtain(descriptions, data, () => ({ cells: groupBy(data.cells, ({ usage }) => usage.session), searched: new Map() }));

const startOf = ({ startMinute }: Session): string =>
  new Date(startMinute * MINUTE_MS).toISOString().slice(0, 16).replace("T", " ");

/** A session's values of some keys, those with the most tokens first. */
function valuesOf(data: PageData, place: string | null, keys: readonly string[]): string[] {
  const cells = (describing(data).cells.get(place) ?? []).toSorted(
    (a, b) => b.usage.tokens.output - a.usage.tokens.output,
  );
  return [...new Set(keys.flatMap((key) => cells.flatMap(({ values }) => values[data.keys.indexOf(key)] ?? [])))];
}

function splitView({ split }: Session, { splitNames }: PageData): string {
  const parts = split.map(([at, micros]) => ({ name: splitNames[at] as string, usd: micros / 1e6 }));
  const byKind = groupBy(parts, ({ name }) => KIND_WORDS.has(name));
  const view = (title: string, own = parts): string => {
    const whole = own.reduce((sum, { usd }) => sum + usd, 0);
    const rows = own.map(
      ({ name, usd }) =>
        `<tr data-part="${htmlText(name)}"><th scope="row">${htmlText(KIND_WORDS.get(name) ?? causeName(name))}</th><td class="figure" data-value="${usd}">${dollars(usd)}</td><td class="figure">${shareBar(usd / whole)}</td></tr>`,
    );
    return `<table><caption>${title}</caption><tbody>${rows.join("")}</tbody></table>`;
  };
  if (parts.length === 0) return note("None of this session's cost is known, so there is nothing to split.");
  return `<div class="split">${view("By what filled the context", byKind.get(false) ?? [])}${view("By kind of token", byKind.get(true) ?? [])}</div>${note(
    "Both splits are estimates, and add up to the known cost of the whole session, whatever else is picked. A tool's result is paid for again by every later request.",
  )}`;
}

export function sessionsTable(explorer: Explorer): Table {
  const { data } = explorer;
  const sessionOf = ({ values }: Group): Session => data.sessions[Number(values[0])] as Session;
  const all = explorer.groups(["session"]);
  if (!listed.has(all))
    listed.set(
      all,
      all.filter(({ values }) => values[0] !== null),
    );
  return {
    name: "session",
    title: "Sessions",
    heading: "Started",
    filters: ["session"],
    groups: listed.get(all) as Group[],
    countsSessions: false,
    nameOf: ({ values }) => values,
    holds(group, word) {
      const session = sessionOf(group);
      const text = obtain(describing(data).searched, session, () =>
        [
          session.id,
          startOf(session),
          ...(describing(data).cells.get(group.values[0] ?? null) ?? []).flatMap(({ values }) => values),
        ]
          .join(" ")
          .toLowerCase(),
      );
      // The page has only the start of each id.
      return text.includes(word) || word.startsWith(session.id.toLowerCase());
    },
    label(group) {
      const session = sessionOf(group);
      const named = (...keys: string[]): string[] => valuesOf(data, group.values[0] ?? null, keys);
      const about = [
        ...named("branch", "harness", "model"),
        durationText(session.minutes * MINUTE_MS).replace(/^0 s$/, "under 1 min"),
        session.id,
      ];
      return `<b>${htmlText([startOf(session), ...named(...data.labelNames, "project")].join(" · "))}</b><small>${htmlText(about.join(" · "))}</small>`;
    },
    detail: (group) => splitView(sessionOf(group), data),
  };
}
