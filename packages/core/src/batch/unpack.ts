import { PbfReader } from "pbf";
import type { Detail, LogFile, Observation, ObservationKind } from "../contract/observation.js";
import { DAY_MS } from "../contract/values.js";
import { type Batch, type Context, DETAILS, FLAG, KINDS, LAUNCH_MODELS } from "./batch.js";

/** Appends a batch's observations to `observations`. */
export function unpack({ body }: Batch, file: LogFile, observations: Observation[] = []): Observation[] {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.length);
  const numbersStart = 4 + bytes.readUInt32LE(0);
  const names = bytes.toString("utf8", 4, numbersStart).split("\n");
  const contexts = JSON.parse(names[0] as string) as Context[];
  const numbers = new PbfReader(bytes);
  numbers.pos = numbersStart;

  for (let index = 1; index < names.length; index++) {
    const flags = numbers.readVarint();
    const context = contexts[numbers.readVarint()] as Context;
    // The fields that read numbers stand in the order in which those were written.
    observations.push({
      kind: KINDS[flags & 7] as ObservationKind,
      id: names[index] as string,
      line: numbers.readVarint(),
      timeMs: numbers.readVarint() * DAY_MS + numbers.readVarint(),
      tokens: {
        input: numbers.readVarint(),
        cacheRead: numbers.readVarint(),
        cacheWrite: numbers.readVarint(),
        output: numbers.readVarint(),
        cacheWriteLong: numbers.readVarint(),
        reasoning: numbers.readVarint(),
      },
      webSearches: numbers.readVarint(),
      reportedUsd: flags & FLAG.reported ? numbers.readDouble() : null,
      detail: DETAILS[(flags >> FLAG.detailShift) & 3] as Detail,
      launchModel: LAUNCH_MODELS[(flags >> FLAG.launchModelShift) & 3] as Observation["launchModel"],
      lowerBound: (flags & FLAG.lowerBound) !== 0,
      timeSource: flags & FLAG.fileTime ? "file" : "log",
      session: context[0],
      parent: context[1],
      link: context[2],
      agent: context[3],
      model: context[4],
      priceId: context[5],
      provider: context[6],
      serviceTier: context[7],
      region: context[8],
      directory: context[9],
      project: context[10],
      branch: context[11],
      table: context[12],
      note: context[13],
      file,
      copies: null,
      figure: null,
      uncovered: null,
    });
  }
  return observations;
}
