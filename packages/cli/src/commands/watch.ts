import type { Check, Report, Spend } from "@tollbook/core";
import { watchWithLedgers } from "@tollbook/ledger";
import type { Action } from "../action.js";
import { capsOf } from "../budgets.js";
import { EXIT, exitCodeFor } from "../exit.js";
import { costText, shortCount } from "../output/figures.js";
import { judged } from "../output/problems.js";
import { reportTable } from "../output/report-table.js";
import { print, stdout, warn } from "../output/streams.js";
import { Terminal } from "../output/terminal.js";
import { counted, json, printable } from "../output/text.js";
import { budgetName, verdictTable } from "../output/verdicts.js";
import { WatchNotices } from "../output/watch-notices.js";
import { reportOptionsOf, settingsOf } from "../settings.js";
import { tuneV8ForMemory } from "../threads/tuning.js";

/** Draws over what it drew before. */
class Screen {
  #lines = 0;

  /** A table taller than the terminal loses its earliest rows, since what has scrolled away cannot be redrawn. */
  draw(report: Report, check: Check | undefined): void {
    const terminal = new Terminal(stdout);
    const [header = "", ...rest] = [
      ...reportTable(report, terminal),
      ...(check ? ["", ...verdictTable(check, terminal)] : []),
    ];
    const lines = [header, ...rest.slice(-Math.max(1, (process.stdout.rows || 24) - 2))];
    print(`${this.#erasure()}${lines.join("\n")}\n`);
    this.#lines = lines.length;
  }

  erase(): void {
    print(this.#erasure());
    this.#lines = 0;
  }

  #erasure(): string {
    return this.#lines === 0 ? "" : `\x1b[${this.#lines}F\x1b[J`;
  }
}

function logLine({ total }: Report, check: Check | undefined): string {
  const reached = check?.budgets.filter(({ verdict }) => verdict === "reached").map(budgetName) ?? [];
  const verdict = check ? `, ${check.verdict}${reached.length > 0 ? `: ${reached.join("; ")}` : ""}` : "";
  return `${printable(`${counted(total.sessions, "session")}, ${shortCount(total.tokens.total)} tokens, ${costText(total)}${verdict}`)}\n`;
}

export const watch: Action = async (paths, flags) => {
  const { budgets, file } = await capsOf(flags);
  const settings = await settingsOf(paths, flags);
  const wanted = await reportOptionsOf(flags);
  if (file !== undefined && budgets.length > 0) warn(`Budgets from ${file}`);
  const screen = !flags.json && stdout.isTerminal && process.env.TERM !== "dumb" ? new Screen() : undefined;
  const [stop, finish] = [new AbortController(), new AbortController()];
  const notices = new WatchNotices();
  let shown = "";
  let check: Check | undefined;
  let exitCode: number = EXIT.incomplete;

  const onChange = (spend: Spend): void => {
    const report = judged(spend.report(wanted), flags);
    check = budgets.length > 0 ? spend.check(budgets, flags) : undefined;
    const { problems } = check ?? report;
    exitCode = exitCodeFor(problems, check?.verdict);
    const answer = { ...report, ...check, files: report.files };
    // A file that adds nothing is no news.
    const state = JSON.stringify({ ...answer, files: undefined });
    if (state === shown) return;
    shown = state;
    const news = notices.news(problems, check);
    if (news.length > 0) screen?.erase();
    news.forEach(warn);
    if (screen) screen.draw(report, check);
    else print(flags.json ? json(answer) : logLine(report, check));
    if (check?.verdict === "reached" || stdout.closed) stop.abort();
  };
  // A gate that is told to stop still gives its verdict. A second signal ends it at once.
  if (budgets.length > 0) for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => finish.abort());
  const signals = { signal: stop.signal, finishSignal: finish.signal };
  tuneV8ForMemory();
  await watchWithLedgers(paths, { ...settings, ...signals, onLedgerFound: undefined, onChange });
  if (check) notices.lastWords(check).forEach(warn);
  return exitCode;
};
