import type { Parser } from "../index.js";
import type { SampleFile } from "./samples.js";
import { isStore } from "./ways.js";

export interface ConformanceOptions {
  parser: Parser;
  /**
   * Files, or folders of them. Each must be an undamaged log of this harness. Where a file or a folder
   * has `NAME.expected.json` beside it, its records must be those listed there.
   */
  samples: readonly string[];
  /** Other harnesses' logs, which the parser must leave alone. */
  foreign?: readonly string[];
  /** The parsers of forks, whose logs this one finds plausible. A foreign log that goes to one of them passes. */
  outrankedBy?: readonly Parser[];
  /** Rewrites the expected files that no longer match, and fills empty ones. Default: false. */
  updateExpected?: boolean;
  /** Default: 1. */
  seed?: number;
  /** Tries of each property. Default: 40. */
  runs?: number;
}

/** What each check is given. */
export interface Subject {
  options: ConformanceOptions;
  /** The one parser, in a list that stays the same, since core prepares each list once. */
  parsers: readonly Parser[];
  samples: readonly SampleFile[];
  expectedFiles: readonly SampleFile[];
}

/** The samples that are read from their bytes, as a store is not. */
export const streamedSamples = ({ options, samples }: Subject): SampleFile[] =>
  samples.filter((sample) => !isStore(sample, [options.parser]));

export const jsonSamples = (subject: Subject): SampleFile[] =>
  streamedSamples(subject).filter(({ bytes }) => /^[{[]/.test(bytes.toString("latin1", 0, 1)));
