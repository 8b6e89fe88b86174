import { slugsOf } from "@tollbook/core/parser";

/** From a display name or one of Cursor's slugs to the vendor's id: `Claude 4.5 Opus (Thinking)` to `claude-opus-4-5`. */
export function priceIds(model: string): string[] {
  const [slug, base] = slugsOf(model);
  const vendorOrder = (id: string): string =>
    id.replace(
      /^claude-([4-9](?:\.\d)?)-(opus|sonnet|haiku)$/,
      (_, version: string, family: string) => `claude-${family}-${version.replace(".", "-")}`,
    );
  return [...new Set([slug, base, vendorOrder(base)])];
}
