import { History, isTorn, type LogSet, Spend, type WatchOptions, watchLogs } from "@tollbook/core";
import type { SourceOptions } from "./source-options.js";
import { Sources } from "./sources.js";

/** Runs a step that uses the ledger. If that proves to be damaged, the logs are read in its place and the step is run again. */
async function afterReading<T>(sources: Sources, step: () => T | Promise<T>): Promise<T> {
  for (;;) {
    try {
      await sources.read();
      return await step();
    } catch (error) {
      if (!sources.survives(error)) throw error;
    }
  }
}

/**
 * Asks something of the logs and ledgers under some paths. A ledger is read as far as the question needs, so
 * `spend` lasts only until `ask` is done. If the ledger proves to be damaged, `ask` is called again without it.
 */
export async function withSpend<T>(
  paths: readonly string[],
  options: SourceOptions,
  ask: (spend: Spend, set: LogSet) => T | Promise<T>,
): Promise<T> {
  const sources = await Sources.find(paths, options);
  try {
    return await afterReading(sources, async () => {
      if (options.listsAll) await sources.check();
      const set = sources.open();
      return ask(new Spend(set, options), set);
    });
  } finally {
    await sources.close();
  }
}

/** As `watchLogs`, over ledgers too. */
export async function watchWithLedgers(paths: readonly string[], options: SourceOptions & WatchOptions): Promise<void> {
  const sources = await Sources.find(paths, { ...options, followsStreams: true });
  try {
    await afterReading(sources, () => {});
    const backing = sources.hasLedger ? sources : undefined;
    const history = new History(
      options.parsers,
      sources.unsaved.filter((state) => !backing || !isTorn(state)),
    );
    await watchLogs(paths, { ...options, onFile: undefined, history, backing });
  } finally {
    await sources.close();
  }
}
