import { forget } from "@tollbook/ledger";
import type { Action } from "../action.js";
import { EXIT } from "../exit.js";
import { costText, grouped, NO_VALUE, shortCount } from "../output/figures.js";
import { print, stdout, warn } from "../output/streams.js";
import { Terminal } from "../output/terminal.js";
import { counted, json, someOf } from "../output/text.js";
import { storeResults } from "../read.js";
import { defaultLedger, settingsOf } from "../settings.js";

export const forgetCommand: Action = async (_, flags) => {
  const ledger = typeof flags.ledger === "string" ? flags.ledger : defaultLedger();
  const result = forget({ ...(await settingsOf([ledger], flags)), ledger, files: flags.file, removes: flags.yes });
  if (result.removed) await storeResults(ledger, { ...(flags.parser && { parser: flags.parser }) });
  const { rows, total, files, stillOnDisk, removed } = result;
  if (stillOnDisk.length > 0) {
    const logs = `${counted(stillOnDisk.length, "log")} still on disk would bring it back (${someOf(stillOnDisk, 1)})`;
    warn(`${logs}. Delete or move those too.`);
  }
  if (flags.json) {
    print(json(result, 2));
    return EXIT.done;
  }

  const terminal = new Terminal(stdout);
  const cellsOf = (summary: typeof total): string[] => [
    grouped(summary.sessions),
    shortCount(summary.tokens.total),
    costText(summary),
  ];
  const table = terminal.table(
    [
      ...["Harness", "Project"].map((title) => ({ title, kind: "text" as const })),
      ...["Sessions", "Tokens", "Cost"].map((title) => ({ title, kind: "number" as const })),
    ],
    rows.map((row) => ({ cells: [row.key.harness ?? "", row.key.project ?? NO_VALUE, ...cellsOf(row)] })),
    ["Total", "", ...cellsOf(total)],
  );
  const what = `${counted(total.records, "record")} of ${counted(files.length, "log")}`;
  const verdict =
    files.length === 0
      ? `Nothing in ${ledger} matches.`
      : removed
        ? `Removed ${what} from ${ledger}.`
        : `This would remove ${what} from ${ledger}. Add --yes to do it.`;
  print(`${[...(rows.length > 0 ? table : []), ...terminal.wrapped(verdict)].join("\n")}\n`);
  return EXIT.done;
};
