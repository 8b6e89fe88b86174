/* A report by session, with what a person knows one by. */
import { compareText, obtain } from "../collections.js";
import { totalTokens } from "../contract/tokens.js";
import type { Sum } from "../price/sums.js";
import type { Coverage } from "./coverage.js";
import { type Group, Grouping, type Row } from "./grouping.js";
import { type OrderOptions, ordered } from "./order.js";
import type { Report } from "./report.js";

export interface SessionRow extends Row {
  /** The start of its id, as long as it must be to differ from the others'. */
  shortId: string | null;
  harness: string;
  /** These are of its main agent's latest usage. */
  project: string | null;
  branch: string | null;
  file: string;
  models: string[];
  /** The one with the most tokens. */
  mainModel: string | null;
  /** Only on request. Null if its log has none, or has gone. */
  title?: string | null;
}

export interface SessionsReport extends Report {
  rows: SessionRow[];
}

interface Facts {
  latest: Sum;
  tokensByModel: Map<string, number>;
}

const SHORTEST_ID = 8;

const rankOf = ({ usage }: Sum): number => Number(usage.kind === "usage") * 2 + Number(usage.agent === null);

export function shortIdsOf(ids: readonly string[]): Map<string, string> {
  const sorted = [...new Set(ids)].sort();
  const lengthApart = (id: string, other = ""): number => {
    let length = 0;
    while (length < id.length && id[length] === other[length]) length++;
    return length + 1;
  };
  return new Map(
    sorted.map((id, at) => [
      id,
      id.slice(0, Math.max(SHORTEST_ID, lengthApart(id, sorted[at - 1]), lengthApart(id, sorted[at + 1]))),
    ]),
  );
}

const FIELDS = new Map<string, (row: SessionRow) => string | null>([
  ["session", ({ key }) => key.session ?? null],
  ...(["first", "last", "harness", "project", "branch"] as const).map(
    (name) => [name, (row: SessionRow) => row[name]] as const,
  ),
]);

/** Newest first, unless the options say otherwise. */
export function sessionsOf(
  families: Iterable<readonly Sum[]>,
  { sort, limit }: OrderOptions,
): Omit<SessionsReport, keyof Coverage> {
  const grouping = new Grouping(["session", "harness"], [({ usage }) => usage.session, ({ harness }) => harness]);
  const facts = new Map<Group, Facts>();
  for (const sums of families) {
    for (const sum of sums) {
      const own = obtain(facts, grouping.add(sum), () => ({ latest: sum, tokensByModel: new Map() }));
      if ((rankOf(sum) - rankOf(own.latest) || sum.lastMs - own.latest.lastMs) > 0) own.latest = sum;
      if (sum.model !== null)
        own.tokensByModel.set(sum.model, (own.tokensByModel.get(sum.model) ?? 0) + totalTokens(sum.usage.tokens));
    }
  }
  const shortIds = shortIdsOf([...facts.keys()].flatMap(({ key }) => key.session ?? []));
  const newestFirst = [...facts].sort(
    ([a, ofA], [b, ofB]) =>
      b.tally.lastMs - a.tally.lastMs || compareText(ofA.latest.usage.session, ofB.latest.usage.session),
  );
  const rows = newestFirst.map(([{ tally }, { latest, tokensByModel }]): SessionRow => {
    const { session, project, branch, file } = latest.usage;
    const models = [...tokensByModel.keys()].sort();
    const tokensOf = (model: string | null): number => tokensByModel.get(model as string) ?? -1;
    const mainModel = models.reduce<string | null>(
      (main, model) => (tokensOf(model) > tokensOf(main) ? model : main),
      null,
    );
    const shortId = shortIds.get(session as string) ?? null;
    return {
      key: { session },
      shortId,
      harness: latest.harness,
      project,
      branch,
      models,
      mainModel,
      file: file.path,
      ...tally.summary(),
    };
  });
  return {
    schema: 1,
    by: ["session"],
    ...ordered(rows, { sort, limit }, FIELDS),
    subtotals: [],
    total: grouping.total().summary(),
  };
}
