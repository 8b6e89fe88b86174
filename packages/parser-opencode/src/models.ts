import type { PriceId } from "@tollbook/core/parser";

/** The providers for which the shipped table has rates of their own, under `PROVIDER/MODEL`. */
const RESELLER = /^(?:opencode|opencode-go|github-copilot|azure)$/;
const TIER = /-(fast|ultrafast|flex|priority)$/;
/** From GPT-5.6 on, `-pro` is a mode that uses more tokens at the same rates. Before, it is a costlier model. */
const PRO_MODE = /(?<=^gpt-(?:5\.6|\d(?:\.\d)?-(?:luna|terra|sol|astra)))-pro$/;

/** The vendor's id for a short name. A provider that the user set up could mean anything by one. */
function fullName(name: string, provider: string): string {
  if (name === "gemini-3-flash" && /^(?:opencode|github-copilot)?$/.test(provider)) return "gemini-3-flash-preview";
  if (!/^k\d/.test(name) || !/^(?:kimi|moonshot|opencode|$)/.test(provider)) return name;
  const version = name.replace(/^(k\d)p(?=\d)/, "$1.").replace(/-256k$/, "");
  return version === "k2.7" ? "kimi-k2.7-code" : `kimi-${version}`;
}

/** OpenCode adds a tier or a mode to a model's id, as in `gpt-5.5-fast`. */
export function priceIds(model: string, loggedProvider: string | null): (string | PriceId)[] {
  // A launch model is written `PROVIDER/MODEL`.
  const slash = loggedProvider === null ? model.indexOf("/") : -1;
  const provider = loggedProvider ?? model.slice(0, Math.max(slash, 0));
  const name = model.slice(slash + 1);
  const sold = (id: string): string[] => (RESELLER.test(provider) ? [`${provider}/${id}`, id] : [id]);
  const serviceTier = TIER.exec(name)?.[1];
  const base = fullName(name.replace(TIER, "").replace(PRO_MODE, ""), provider);
  // The whole name comes first, since `grok-4-fast` is a model and no tier.
  return [...sold(name), ...sold(base).map((id) => ({ id, serviceTier }))];
}
