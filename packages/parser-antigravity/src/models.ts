/** Effort changes how many tokens are used, not their price. */
const EFFORT = /(?:-(?:minimal|low|medium|x?high|max|thinking))+$/;
const FIRST_PLACEHOLDER = 1000;

/** A slug or a display label, with and without its effort: `Gemini 3.8 Flash (High)` gives `gemini-3.8-flash`. */
export function priceIds(model: string): string[] {
  const slug = model.toLowerCase().replace(/[()]/g, "").trim().replace(/\s+/g, "-");
  return [...new Set([slug, slug.replace(EFFORT, "")])];
}

/** The vendor's own name for a model that a database knows only by number. No table prices it. */
export function placeholderName(modelEnum: number): string | null {
  if (modelEnum === 0) return null;
  return modelEnum >= FIRST_PLACEHOLDER ? `MODEL_PLACEHOLDER_M${modelEnum - FIRST_PLACEHOLDER}` : `MODEL_${modelEnum}`;
}
