import { Calendar, type CallerVerdict, type QuotaReading, Spend } from "@tollbook/core";
import type { Action } from "../action.js";
import { objectIn, readInput, textIn } from "../agent/input.js";
import { agentSettingsOf } from "../agent/settings.js";
import { usedOf } from "../agent/used.js";
import { EXIT } from "../exit.js";
import { dollars, shortCost } from "../output/figures.js";
import { print } from "../output/streams.js";
import { printable } from "../output/text.js";
import { answered } from "../read.js";
import { quotaIn, saveQuota } from "../saved-quota.js";

const WINDOW_NAMES = new Map([
  ["five_hour", "5h"],
  ["seven_day", "week"],
]);

const quotaText = ({ limit, usedPercent }: QuotaReading): string =>
  `${WINDOW_NAMES.get(limit) ?? limit.replace(/^seven_day_/, "week ")} ${Math.round(usedPercent)}%`;

function tightestOf(verdicts: readonly CallerVerdict[]): string | undefined {
  const [tightest] = verdicts.map(({ result }) => ({ ...result, ...usedOf(result) })).sort((a, b) => b.part - a.part);
  return tightest && `${tightest.name} ${tightest.text}${tightest.verdict === "within" ? "" : ` ${tightest.verdict}`}`;
}

export const statusline: Action = async (_, flags) => {
  const input = readInput() ?? {};
  const calendar = new Calendar(flags.timezone);
  const nowMs = calendar.nowMs(flags.now);
  const quota = quotaIn(input.rate_limits, nowMs);
  saveQuota(quota);

  const { settings, caps } = await agentSettingsOf(input, flags);
  const session = textIn(input.session_id);
  const caller = {
    harness: "claude",
    session: session ?? "",
    directory: textIn(input.cwd),
    model: textIn(objectIn(input.model).id),
  };
  // Claude Code's own counter is ahead of its transcript and has its side calls, but is at list prices.
  const { total_cost_usd: counter } = objectIn(input.cost);
  const { discounts, cost } = { ...settings.prices?.table, ...(flags.cost && { cost: flags.cost }) };
  const usesCounter = typeof counter === "number" && counter >= 0 && !discounts && cost !== "estimated";

  const [parts] = await answered([], settings, (spend, set) => {
    const selected = (options: object): Spend => new Spend(set, { ...settings, ...options });
    const { total, problems } = selected({ period: "day" }).report({ by: [] });
    const isPartial = problems.some(({ severity }) => severity === "error");
    return [
      usesCounter
        ? `${dollars(counter)} session`
        : session && `${shortCost(selected({ where: { session } }).summary())} session`,
      `${shortCost({ ...total, lowerBound: total.lowerBound || isPartial })} today`,
      ...quota.map(quotaText),
      tightestOf(spend.checkCaller(caller, caps.budgets, flags)),
    ];
  });
  print(`${printable(parts.filter(Boolean).join(" · "))}\n`);
  return EXIT.done;
};
