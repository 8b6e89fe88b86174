/** What the page's script is given to draw: known cost over time, in series that stack. */
export interface ChartData {
  unit: "day" | "week" | "month";
  periods: string[];
  stacks: Record<"model" | "harness", { name: string; usd: number[] }[]>;
}
