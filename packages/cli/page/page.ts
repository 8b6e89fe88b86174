/* The script of the HTML report: the chart, and the sorting of tables. The figures are in the page without it. */
import { BarController, BarElement, CategoryScale, Chart, Legend, LinearScale, Tooltip } from "chart.js";
import type { ChartData } from "../src/output/chart-data.js";
import { dollars } from "../src/output/figures.js";

/** Told apart on both backgrounds, and with the common kinds of colour blindness. */
const PALETTE = ["#3b82c4", "#e8963a", "#2ba58a", "#c9679f", "#8a7fd6", "#d5604a", "#b5a72f", "#8b95a1"];

const themeColour = (name: string): string => getComputedStyle(document.documentElement).getPropertyValue(name);

function drawChart(canvas: HTMLCanvasElement, data: ChartData, stack: keyof ChartData["stacks"]): void {
  Chart.getChart(canvas)?.destroy();
  Chart.defaults.color = themeColour("--muted");
  new Chart(canvas, {
    type: "bar",
    data: {
      labels: data.periods,
      datasets: data.stacks[stack].map(({ name, usd }, at) => ({
        label: name,
        data: usd,
        backgroundColor: PALETTE[at] ?? "",
        maxBarThickness: 64,
      })),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      scales: {
        x: { stacked: true, grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 24 } },
        y: {
          stacked: true,
          grid: { color: themeColour("--rule") },
          ticks: { callback: (usd) => dollars(Number(usd)).replace(/\.00$/, "") },
        },
      },
      plugins: {
        legend: { position: "bottom", labels: { boxWidth: 12 } },
        tooltip: {
          filter: ({ raw }) => raw !== 0,
          callbacks: { label: ({ dataset, raw }) => `${dataset.label}: ${dollars(raw as number)}` },
        },
      },
    },
  });
}

function setUpChart(): void {
  Chart.register(BarController, BarElement, CategoryScale, LinearScale, Legend, Tooltip);
  const data = JSON.parse(document.getElementById("chart-data")?.textContent ?? "") as ChartData;
  const choices = [...document.querySelectorAll<HTMLButtonElement>("[data-stack]")];
  const draw = (): void => {
    const chosen = choices.find((choice) => choice.getAttribute("aria-pressed") === "true");
    drawChart(
      document.querySelector("canvas") as HTMLCanvasElement,
      data,
      chosen?.dataset.stack as keyof ChartData["stacks"],
    );
  };
  for (const choice of choices) {
    choice.addEventListener("click", () => {
      for (const other of choices) other.setAttribute("aria-pressed", String(other === choice));
      draw();
    });
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  draw();
}

/** Figures sort dearest first and names from A, and a second click turns either round. */
function sortBy(header: HTMLTableCellElement): void {
  const body = header.closest("table")?.tBodies[0] as HTMLTableSectionElement;
  const cellOf = (row: HTMLTableRowElement): HTMLElement => row.cells[header.cellIndex] as HTMLElement;
  const rows = [...body.rows];
  const numeric = rows.some((row) => cellOf(row).dataset.value !== undefined);
  const descending = header.hasAttribute("aria-sort") ? header.getAttribute("aria-sort") === "ascending" : numeric;
  const compare = (a: HTMLElement, b: HTMLElement): number =>
    numeric
      ? Number(a.dataset.value) - Number(b.dataset.value)
      : a.textContent.localeCompare(b.textContent, undefined, { numeric: true });
  body.append(...rows.sort((a, b) => (descending ? -1 : 1) * compare(cellOf(a), cellOf(b))));
  for (const other of header.parentElement?.children ?? []) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", descending ? "descending" : "ascending");
}

for (const header of document.querySelectorAll("th")) header.addEventListener("click", () => sortBy(header));
setUpChart();
