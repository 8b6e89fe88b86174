/* Gives each record of a telemetry export to the parser of the harness that sent it. */
import { NO_ORIGIN } from "../batch/batch.js";
import { obtain } from "../collections.js";
import { type JsonFormat, jsonFormat } from "../contract/format.js";
import { REPEATS, TELEMETRY, type TelemetryFormat, type TelemetryRecord } from "../contract/telemetry.js";
import { text } from "../contract/values.js";
import { LIMITS } from "../limits.js";
import type { ParserFormat } from "../read/formats.js";
import type { ScanBuilder } from "../read/scan-builder.js";
import type { FileSink } from "../read/sink.js";
import { FIELDS, isExport, visitRecords } from "./records.js";

/** The marks of metrics that name no session share this id with the mark that any counted event leaves. */
const ANY_SESSION = "any-session:repeated";

function labelsOf(record: TelemetryRecord, scan: ScanBuilder, format: TelemetryFormat): string | undefined {
  const pairs = Object.entries(scan.attributes ?? {}).flatMap(([label, name]) => {
    const value = format.privateAttributes?.includes(name) ? undefined : record.attribute(name);
    const shown = value === undefined || typeof value === "object" ? "" : String(value);
    return shown === "" || shown.length > LIMITS.nameLength ? [] : [[label, shown]];
  });
  return pairs.length > 0 ? JSON.stringify(pairs) : undefined;
}

/** Reads one harness's records in one file. */
function readerOf(format: TelemetryFormat, sink: FileSink): (record: TelemetryRecord, isEvent: boolean) => void {
  const { scan } = sink;
  const read = format.open(sink);
  const marked = new Set<string | null>();
  let hasCounted = false;
  return (record, isEvent) => {
    if (!isEvent && !format.repeats.includes(record.name)) return;
    const { timeMs } = record;
    const session = text(record.attribute(format.sessionAttribute));
    scan.labels = () => labelsOf(record, scan, format);
    if (isEvent) {
      const { requests } = sink;
      read(record, session);
      if (hasCounted || sink.requests === requests) return;
      hasCounted = true;
      sink.observe("finish", { id: ANY_SESSION, source: REPEATS, timeMs });
    } else if (marked.size < marked.add(session).size) {
      sink.observe("start", { id: session ? `${session}:repeated` : ANY_SESSION, session, source: REPEATS, timeMs });
    }
  };
}

/** The JSON format that stands for all telemetry formats. It claims a file only through them. */
export function envelopeOf(formats: readonly ParserFormat<TelemetryFormat>[]): ParserFormat<JsonFormat> {
  const envelope = jsonFormat({
    name: TELEMETRY,
    fields: FIELDS,
    recognise: isExport,
    startsAfresh: /^\{"resourceLogs":/,
    open(given) {
      const sink = given as FileSink;
      const { scan } = sink;
      const readers = new Map<TelemetryFormat, ReturnType<typeof readerOf>>();
      scan.attributes = scan.input.file?.attributes ?? {};
      const visit = (record: TelemetryRecord, isEvent: boolean): void => {
        const sender = formats.find(({ format }) => format.recognise(record));
        if (!sender) return;
        scan.batcher.switchTo(sender.origin);
        scan.claim(sender.origin.harness);
        try {
          obtain(readers, sender.format, () => readerOf(sender.format, sink))(record, isEvent);
        } catch (error) {
          scan.absorbDamage(error);
        } finally {
          scan.labels = undefined;
        }
      };
      return { read: (value) => visitRecords(value, visit) };
    },
  });
  return { origin: NO_ORIGIN, format: envelope };
}
