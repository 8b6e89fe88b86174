/* Tells apart the responses that stand under one message id, since some gateways reuse ids. */
import { amended, groupBy, promptTokens, type UsageObservation } from "@tollbook/core/parser";

type Copies = readonly UsageObservation[];

export const promptOf = ({ tokens }: UsageObservation): string =>
  `${tokens.input}-${tokens.cacheRead}-${tokens.cacheWrite}`;

export function sharePrompt(copies: Copies): boolean {
  const { input, cacheRead, cacheWrite } = (copies[0] as UsageObservation).tokens;
  return copies.every(
    ({ tokens }) => tokens.input === input && tokens.cacheRead === cacheRead && tokens.cacheWrite === cacheWrite,
  );
}

function mayOpen(opening: UsageObservation, final: UsageObservation): boolean {
  if (opening.file === final.file && opening.source === final.source && opening.line > final.line) return false;
  return (opening.copiedFrom ?? opening.session) === (final.copiedFrom ?? final.session);
}

/**
 * Opening counts are those of a response's first pass. The final ones are larger if the model ran again, and can be
 * smaller after a compaction or a fallback. So a copy with no stop reason takes the counts of the one that ends it.
 */
function withFinalCounts(copies: Copies): Copies {
  const finals = copies.filter((copy) => !copy.placeholder && promptTokens(copy.tokens) > 0);
  const ended = new Set(finals.map(promptOf));
  const opened = new Set(copies.filter((copy) => copy.placeholder).map(promptOf));
  // Under an id that is plainly reused, a response that has its opening needs no other.
  const open = ended.size > 1 ? finals.filter((final) => !opened.has(promptOf(final))) : finals;
  return copies.map((copy) => {
    if (!copy.placeholder || promptTokens(copy.tokens) === 0 || ended.has(promptOf(copy))) return copy;
    const distance = (final: UsageObservation): number => Math.abs(final.timeMs - copy.timeMs);
    const [final] = open
      .filter((each) => mayOpen(copy, each))
      .sort((a, b) => distance(a) - distance(b) || (promptOf(a) < promptOf(b) ? -1 : 1));
    return final ? amended(copy, { tokens: final.tokens }) : copy;
  });
}

/** Copies of one response have the same prompt, or zeros in an early copy. */
export function responsesUnder(logged: Copies): UsageObservation[][] {
  const copies = withFinalCounts(logged);
  let prompt = promptOf(copies.findLast((copy) => promptTokens(copy.tokens) > 0) ?? (copies[0] as UsageObservation));
  const prompts = new Map<UsageObservation, string>();
  for (const copy of copies.toReversed()) {
    if (promptTokens(copy.tokens) > 0) prompt = promptOf(copy);
    prompts.set(copy, prompt);
  }
  const groups = [...groupBy(copies, (copy) => prompts.get(copy) as string)];
  // An early copy can also lack some of the counts and have the others.
  const [fullest] = groups.toSorted(
    ([, a], [, b]) =>
      promptTokens((b.at(-1) as UsageObservation).tokens) - promptTokens((a.at(-1) as UsageObservation).tokens),
  );
  const parts = (fullest?.[0] ?? "").split("-");
  const isEarly = ([key]: [string, UsageObservation[]]): boolean =>
    key.split("-").every((part, index) => part === "0" || part === parts[index]);
  if (groups.every(isEarly)) return [[...copies]];
  return groups.map(([key, group]) => group.map((copy) => amended(copy, { id: `${copy.id}:${key}` })));
}
