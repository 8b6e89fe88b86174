const FIRST_PLACEHOLDER = 1000;

/** The vendor's own name for a model that a database knows only by number. No table prices it. */
export function placeholderName(modelEnum: number): string | null {
  if (modelEnum === 0) return null;
  return modelEnum >= FIRST_PLACEHOLDER ? `MODEL_PLACEHOLDER_M${modelEnum - FIRST_PLACEHOLDER}` : `MODEL_${modelEnum}`;
}
