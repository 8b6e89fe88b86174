import { PRICE_TABLE } from "@tollbook/core";
import { Command, type Option } from "commander";
import type { Action } from "./action.js";
import { report } from "./commands/report.js";
import {
  baselineFlag,
  capFlags,
  costFlags,
  type Flags,
  forgetFlags,
  groupFlags,
  jsonFlag,
  labelsFlag,
  ledgerFlag,
  noLedgerFlag,
  nowFlag,
  orderFlags,
  outputFlags,
  parserFlag,
  periodFlags,
  runFlags,
  selectionFlags,
  sourceFlags,
  tableFlags,
  timezoneFlag,
  titlesFlag,
} from "./flags.js";
import { FORMATS } from "./output/format.js";
import { print, warn } from "./output/streams.js";

/** Set by the build, from the package's own. */
declare const TOLLBOOK_VERSION: string;

interface CommandSpec {
  usage: string;
  summary: string;
  flags(): Option[];
  examples: string[];
  /** All but the default command are loaded on demand, to keep its start short. */
  load(): Promise<Action>;
}

const readingFlags = (): Option[] => [
  ...selectionFlags(),
  ...sourceFlags(),
  labelsFlag(),
  ...costFlags(),
  noLedgerFlag(),
];

const agentFlags = (): Option[] => [...capFlags(), timezoneFlag(), ...sourceFlags(), ...costFlags(), noLedgerFlag()];

const commands = (): CommandSpec[] => [
  {
    usage: "report [path...]",
    summary: "totals, by day unless --by says otherwise",
    flags: () => [...groupFlags(), baselineFlag(), ...periodFlags(), ...readingFlags(), ...outputFlags(FORMATS.report)],
    examples: ["", "--by model --since 7d", "artifacts/ --layout '{job}' --by job --sort=-cost", "--output spend.html"],
    load: async () => report,
  },
  {
    usage: "sessions [path...]",
    summary: "each session, newest first",
    flags: () => [...orderFlags(), titlesFlag(), ...periodFlags(), ...readingFlags(), ...outputFlags(FORMATS.sessions)],
    examples: ["sessions --since today --titles", "sessions --sort=-cost --limit 10"],
    load: async () => (await import("./commands/sessions.js")).sessions,
  },
  {
    usage: "explain [path...]",
    summary: "why it cost what it did",
    flags: () => [...periodFlags(), ...readingFlags(), ...outputFlags(FORMATS.explain)],
    examples: ["explain --where session=3f2a9c1b", "explain --period month"],
    load: async () => (await import("./commands/explain.js")).explain,
  },
  {
    usage: "records [path...]",
    summary: "every priced record, with its source and rates",
    flags: () => [...periodFlags(), ...readingFlags(), ...outputFlags(FORMATS.records)],
    examples: ["records logs/ --where model=gpt-5.5", "records --output usage.parquet"],
    load: async () => (await import("./commands/records.js")).records,
  },
  {
    usage: "check [path...]",
    summary: "budgets: the exit code says whether to go on",
    flags: () => [...capFlags(), ...readingFlags(), ...outputFlags(FORMATS.check)],
    examples: ["check --period day --max-usd 50", "check artifacts/ --layout '{job}' --per job --max-usd 10"],
    load: async () => (await import("./commands/check.js")).check,
  },
  {
    usage: "watch [path...]",
    summary: "live totals as logs grow; exits 3 at a cap",
    flags: () => [...groupFlags(), ...capFlags(), ...readingFlags(), jsonFlag("print a JSON line for each change")],
    examples: ["watch --by model", "watch - --max-usd 5 < run.jsonl"],
    load: async () => (await import("./commands/watch.js")).watch,
  },
  {
    usage: "run [command...]",
    summary: "start an agent, and stop it at a cap",
    flags: runFlags,
    examples: ["run --max-usd 5 -- codex exec --json 'Fix the tests'", "run --ledger spend.db -- ./agent.sh"],
    load: async () => (await import("./commands/run.js")).runCommand,
  },
  {
    usage: "hook",
    summary: "a harness's hook that stops it at a cap",
    flags: agentFlags,
    examples: ["hook", "hook --per session --max-usd 20"],
    load: async () => (await import("./commands/hook.js")).hook,
  },
  {
    usage: "statusline",
    summary: "Claude Code's status line: spend, quota and budget",
    flags: agentFlags,
    examples: ["statusline", "statusline --period day --max-usd 50"],
    load: async () => (await import("./commands/statusline.js")).statusline,
  },
  {
    usage: "setup <harness>",
    summary: "print the settings for the hook and the status line",
    flags: () => [],
    examples: ["setup claude", "setup codex", "setup gemini"],
    load: async () => (await import("./commands/setup.js")).setup,
  },
  {
    usage: "limits [path...]",
    summary: "how much of each subscription window is used",
    flags: () => [...readingFlags(), nowFlag(), jsonFlag()],
    examples: ["limits", "limits --where harness=codex --json"],
    load: async () => (await import("./commands/limits.js")).limits,
  },
  {
    usage: "ingest [path...]",
    summary: "add logs to a ledger, which outlives them",
    flags: () => [ledgerFlag(), ...selectionFlags(), ...periodFlags(), ...sourceFlags(), jsonFlag()],
    examples: [
      "ingest",
      "ingest laptops/ --layout '{person}' --ledger team.db",
      "ingest --where project=webshop --ledger share.db",
    ],
    load: async () => (await import("./commands/ingest.js")).ingestCommand,
  },
  {
    usage: "forget",
    summary: "remove some usage from a ledger",
    flags: () => [
      ...selectionFlags(),
      nowFlag(),
      ...forgetFlags(),
      ledgerFlag(),
      parserFlag(),
      ...tableFlags(),
      jsonFlag(),
    ],
    examples: ["forget --where project=hobby", "forget --until 2026-06-30 --ledger team.db --yes"],
    load: async () => (await import("./commands/forget.js")).forgetCommand,
  },
  {
    usage: "doctor [path...]",
    summary: "what was found, skipped or left unpriced",
    flags: () => [...readingFlags(), ...capFlags(), jsonFlag()],
    examples: ["doctor", "doctor logs/ --pricing ours.yaml"],
    load: async () => (await import("./commands/doctor.js")).doctor,
  },
  {
    usage: "prices [model]",
    summary: "the rates in force, and where they come from",
    flags: () => [...tableFlags(), parserFlag(), nowFlag(), jsonFlag()],
    examples: ["prices claude-sonnet-5", "prices --now 2026-10-01"],
    load: async () => (await import("./commands/prices.js")).prices,
  },
  {
    usage: "init [folder]",
    summary: "write example pricing and budget files",
    flags: () => [],
    examples: ["init"],
    load: async () => (await import("./commands/init.js")).init,
  },
];

const examplesText = (examples: readonly string[]): string =>
  `\nExamples:\n${examples.map((line) => `  tollbook ${line}`.trimEnd()).join("\n")}`;

const MORE_HELP = `
PATH is a file, a folder, a ledger or - for stdin. With none, each harness's
usual places are read, and their history is kept in a ledger.
\`tollbook help report\` lists the default command's flags.

Exit codes: 0 done, 1 tollbook failed, 2 wrong flags or configuration,
3 a cap is reached, 4 the answer is incomplete.`;

export function buildProgram(setExitCode: (code: number) => void): Command {
  const program = new Command("tollbook")
    .description("What coding agents spent, read exactly from their logs.")
    .version(`tollbook ${TOLLBOOK_VERSION}, price table ${PRICE_TABLE.version}`)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => print(text),
      writeErr: (text) => text.trimEnd().split("\n").forEach(warn),
      // The suggestion joins the message, to make one line.
      outputError: (text) =>
        warn(
          text
            .trim()
            .replace(/^error:/, "tollbook:")
            .replaceAll("\n", " "),
        ),
    });
  const specs = commands();
  for (const [index, { usage, summary, flags, examples, load }] of specs.entries()) {
    const command = program
      .command(usage, { isDefault: index === 0 })
      .description(summary)
      .addHelpText("after", examplesText(examples));
    // Making every command's flags would add to every start.
    if (index === 0 || process.argv.includes(command.name())) for (const flag of flags()) command.addOption(flag);
    command.action(async () => setExitCode(await (await load())(command.args, command.opts<Flags>())));
  }
  const firstExamples = specs.flatMap(({ examples }, index) => examples.slice(0, index === 0 ? 3 : Number(index < 7)));
  return program.addHelpText("after", `${examplesText(firstExamples)}\n${MORE_HELP}`);
}
