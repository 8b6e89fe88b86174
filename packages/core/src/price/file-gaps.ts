/* The gaps that stand for a whole file, which no parser could observe. */
import { unpack } from "../batch/unpack.js";
import type { LogFile } from "../contract/observation.js";
import type { GapKind } from "../contract/observation-fields.js";
import { type Reconciled, reconciled } from "../contract/reconciled.js";
import { UNKNOWN_HARNESS } from "../query/keys.js";
import type { Log, Scan } from "../read/scan.js";
import { type Charge, newCharge } from "./charge.js";

export const isUnread = ({ problems }: Scan): boolean =>
  problems.length > 0 && problems.some(({ code }) => code === "unread-file" || code === "unusable-format");

export const hasFileGap = ({ scan }: Log): boolean => scan.status === "failed" || isUnread(scan);

export function gapIn(file: LogFile, kind: GapKind, timeMs: number, facts?: Partial<Reconciled>): Reconciled {
  return reconciled({ id: `${file.path}:${kind}`, file, line: 0, timeMs, timeSource: "file" }, { kind, ...facts });
}

/** A failed file's gap falls where its reading stopped. */
export function fileGapOf({ file, scan, modifiedMs = Date.now() }: Log): Charge {
  const batch = scan.batches.at(-1);
  const last = batch && reconciled(unpack(batch, file).at(-1) ?? {});
  const { session = null, directory = null, project = null, branch = null } = last ?? {};
  const gap = gapIn(file, scan.status === "failed" ? "damaged" : "unread", file.timeMs ?? Math.floor(modifiedMs), {
    ...{ session, directory, project, branch },
    ...(last?.timeSource === "log" && { timeMs: last.timeMs, timeSource: "log" }),
  });
  return newCharge(gap, scan.harnesses.at(-1) ?? UNKNOWN_HARNESS, last?.model ?? file.launchModel, file);
}
