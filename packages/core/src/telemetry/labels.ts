/* The labels that `--attribute` takes from telemetry. An observation holds them as JSON pairs. */
import type { Batch } from "../batch/batch.js";
import { repack } from "../batch/repack.js";
import { unpack } from "../batch/unpack.js";
import { obtain } from "../collections.js";
import type { Observation } from "../contract/observation.js";
import type { Reconciled } from "../contract/reconciled.js";
import type { AttributeLabels } from "../contract/telemetry.js";
import type { Scan } from "../read/scan.js";

type Pairs = [label: string, value: string][];

const pairsIn = (labels: string | null | undefined): Pairs => (labels ? JSON.parse(labels) : []);

const labelsOf = (each: Observation | Reconciled): string | null => ("labels" in each ? each.labels : null);

export const hasAttributes = ({ attributes }: Scan): boolean => Object.keys(attributes ?? {}).length > 0;

/** Whether an export must be read again to give some labels. */
export const lacksAttributes = ({ attributes }: Scan, wanted: AttributeLabels | undefined): boolean =>
  attributes !== undefined && Object.entries(wanted ?? {}).some(([label, name]) => attributes[label] !== name);

/**
 * Each record's labels: its own event's, and else those that all of its session's events agree on. So a request
 * that only a transcript has, or what only a counter shows, is charged to the same person.
 */
export function attributeLabelsIn(records: readonly Reconciled[]): (record: Reconciled) => Pairs {
  const ownOf = (record: Reconciled): Pairs => [...record.copies, record].flatMap((each) => pairsIn(labelsOf(each)));
  const agreed = new Map<string | null, Map<string, string | null>>();
  const seen = new Set<string>();
  for (const { session, labels } of records) {
    if (session === null || labels === null || seen.size === seen.add(`${session}\n${labels}`).size) continue;
    const values = obtain(agreed, session, () => new Map());
    for (const [label, value] of pairsIn(labels))
      values.set(label, values.has(label) && values.get(label) !== value ? null : value);
  }
  return (record) => [
    ...([...(agreed.get(record.session) ?? [])].filter(([, value]) => value !== null) as Pairs),
    ...ownOf(record),
  ];
}

/** A new reading of an export, in which stored usage keeps its labels. Where a reading `corrects` another, its own values win. */
export function withStoredLabels(latest: Scan, earlier: readonly { scan: Scan; corrects: boolean }[]): Scan {
  const labelled = earlier.filter(({ scan }) => hasAttributes(scan));
  if (labelled.length === 0) return latest;
  const stored = new Map<string, { labels: string; corrects: boolean }>();
  for (const { scan, corrects } of labelled)
    for (const each of scan.batches.flatMap((batch) => unpack(batch))) {
      const labels = labelsOf(each);
      if (labels !== null) stored.set(`${each.kind} ${each.id}`, { labels, corrects });
    }
  const batches = latest.batches.map((batch): Batch => {
    const observations = unpack(batch).map((each) => {
      const old = stored.get(`${each.kind} ${each.id}`);
      if (!old) return each;
      const [kept, fresh] = [pairsIn(old.labels), pairsIn(labelsOf(each))];
      const pairs = new Map(old.corrects ? [...kept, ...fresh] : [...fresh, ...kept]);
      return Object.assign(each, { labels: JSON.stringify([...pairs]) });
    });
    return repack(batch, observations) as Batch;
  });
  const attributes = Object.assign({}, ...labelled.map(({ scan }) => scan.attributes), latest.attributes);
  return { ...latest, batches, attributes };
}
