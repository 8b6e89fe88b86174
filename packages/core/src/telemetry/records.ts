/* The records in an OTLP JSON export, and in the objects that the JavaScript SDK writes to a file. */
import type { Picked } from "../contract/picked.js";
import type { TelemetryRecord } from "../contract/telemetry.js";
import { isObject, items, time } from "../contract/values.js";

const VALUE = { stringValue: true, intValue: true, doubleValue: true, boolValue: true } as const;
const ATTRIBUTE = { key: true, value: VALUE } as const;
const RESOURCE = { attributes: [ATTRIBUTE] } as const;
const POINT = { attributes: [ATTRIBUTE], timeUnixNano: true } as const;
const POINTS = { dataPoints: [POINT] } as const;

export const FIELDS = {
  resourceLogs: [
    {
      resource: RESOURCE,
      scopeLogs: [
        { logRecords: [{ ...POINT, observedTimeUnixNano: true, eventName: true, body: { stringValue: true } }] },
      ],
    },
  ],
  resourceMetrics: [
    {
      resource: RESOURCE,
      scopeMetrics: [{ metrics: [{ name: true, sum: POINTS, histogram: POINTS, exponentialHistogram: POINTS }] }],
    },
  ],
  resourceSpans: [
    { resource: RESOURCE, scopeSpans: [{ spans: [{ name: true, attributes: [ATTRIBUTE], endTimeUnixNano: true }] }] },
  ],
  resource: { _rawAttributes: true },
  attributes: true,
  scopeMetrics: [{ metrics: [{ descriptor: { name: true }, dataPoints: [{ attributes: true, startTime: true }] }] }],
} as const;

type Export = Picked<typeof FIELDS>;
type Attributes = Picked<typeof RESOURCE> | null | undefined;
type Visit = (record: TelemetryRecord, isEvent: boolean) => void;

export const isExport = ({ resourceLogs, resourceMetrics, resourceSpans, resource }: Export): boolean =>
  Array.isArray(resourceLogs ?? resourceMetrics ?? resourceSpans ?? resource?._rawAttributes);

const nameOf = (value: unknown): string => (typeof value === "string" ? value : "");

const fromNanos = (nanos: unknown): number | null => time(Number(nanos) / 1e6);

function attributeOf(holder: Attributes, name: string): unknown {
  const value = items(holder?.attributes).find((each) => each?.key === name)?.value;
  return value?.stringValue ?? value?.intValue ?? value?.doubleValue ?? value?.boolValue;
}

const attributesOf =
  (own: Attributes, resource: Attributes): TelemetryRecord["attribute"] =>
  (name) =>
    attributeOf(own, name) ?? attributeOf(resource, name);

function visitLogs({ resourceLogs }: Export, visit: Visit): void {
  for (const group of items(resourceLogs))
    for (const record of items(group?.scopeLogs).flatMap((scope) => items(scope?.logRecords))) {
      const attribute = attributesOf(record, group?.resource);
      const timeMs =
        time(attribute("event.timestamp")) ??
        fromNanos(record?.timeUnixNano) ??
        fromNanos(record?.observedTimeUnixNano);
      const name = nameOf(attribute("event.name") ?? record?.eventName);
      visit({ name, body: nameOf(record?.body?.stringValue) || null, timeMs, attribute }, true);
    }
}

function visitMetricsAndSpans({ resourceMetrics, resourceSpans }: Export, visit: Visit): void {
  const visitOne = (name: unknown, own: Attributes, resource: Attributes, nanos: unknown): void =>
    visit({ name: nameOf(name), body: null, timeMs: fromNanos(nanos), attribute: attributesOf(own, resource) }, false);
  for (const group of items(resourceMetrics))
    for (const metric of items(group?.scopeMetrics).flatMap((scope) => items(scope?.metrics)))
      for (const point of items((metric?.sum ?? metric?.histogram ?? metric?.exponentialHistogram)?.dataPoints))
        visitOne(metric?.name, point, group?.resource, point?.timeUnixNano);
  for (const group of items(resourceSpans))
    for (const span of items(group?.scopeSpans).flatMap((scope) => items(scope?.spans)))
      visitOne(span?.name, span, group?.resource, span?.endTimeUnixNano);
}

/** Its attributes are a plain object, and its resource's are pairs. A span is an event with no name. */
function visitSdkObject({ resource, attributes, scopeMetrics }: Export, visit: Visit): void {
  const pairs = items(resource?._rawAttributes as unknown[][]);
  const over =
    (own: unknown): TelemetryRecord["attribute"] =>
    (name) =>
      (isObject(own) && Object.hasOwn(own, name) ? own[name] : null) ?? pairs.find((pair) => pair?.[0] === name)?.[1];
  const attribute = over(attributes);
  const timeMs = time(attribute("event.timestamp"));
  visit({ name: nameOf(attribute("event.name")), body: null, timeMs, attribute }, true);
  for (const metric of items(scopeMetrics).flatMap((scope) => items(scope?.metrics)))
    for (const point of items(metric?.dataPoints)) {
      const [seconds] = items(point?.startTime as unknown[]);
      const name = nameOf(metric?.descriptor?.name);
      visit({ name, body: null, timeMs: time(Number(seconds) * 1000), attribute: over(point?.attributes) }, false);
    }
}

export function visitRecords(value: Export, visit: Visit): void {
  visitLogs(value, visit);
  visitMetricsAndSpans(value, visit);
  if (Array.isArray(value.resource?._rawAttributes)) visitSdkObject(value, visit);
}
