/** Effort changes how many tokens are used, not their price. `-fast` is a tier of its own, and stays. */
const EFFORT = /(?:-(?:minimal|low|medium|(?:extra-|x)?high|max|thinking))+$/;

/** From a display name or one of Cursor's slugs to the vendor's id: `Claude 4.5 Opus (Thinking)` to `claude-opus-4-5`. */
export function priceIds(model: string): string[] {
  const slug = model.toLowerCase().replace(/[()]/g, "").trim().replace(/\s+/g, "-");
  const vendorOrder = (id: string): string =>
    id.replace(
      /^claude-([4-9](?:\.\d)?)-(opus|sonnet|haiku)$/,
      (_, version: string, family: string) => `claude-${family}-${version.replace(".", "-")}`,
    );
  const base = slug.replace(EFFORT, "");
  return [...new Set([slug, base, vendorOrder(base)])];
}
