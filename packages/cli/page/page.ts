/* The script of the HTML report. It turns clicks and keys into changes of the explorer, and draws the page again. */
import { costText } from "../src/output/figures.js";
import { readBack } from "../src/page/data.js";
import { Explorer, FIRST_ROWS } from "../src/page/explorer.js";
import type { Action } from "../src/page/markup.js";
import { pageView, sectionView } from "../src/page/view.js";

const BAR_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -1e6, End: 1e6 };

const main = document.querySelector("main") as HTMLElement;
const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const controlOf = (id = ""): HTMLElement | null => main.querySelector(`[data-id="${CSS.escape(id)}"]`);

async function loadExplorer(): Promise<Explorer> {
  const bytes = Uint8Array.from(atob(byId("data").textContent ?? ""), (character) => character.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Explorer(readBack(await new Response(text).json()));
}

function apply(action: Action, explorer: Explorer): void {
  if ("pick" in action) explorer.toggle(action.pick);
  else if ("clear" in action) explorer.filters.clear();
  else if ("set" in action) Object.assign(explorer, { [action.set]: action.to });
  else {
    const state = explorer.table(action.table);
    if ("rows" in action) state.rows = action.rows;
    else if ("turn" in action) state.ranksKnown = !state.ranksKnown;
    else {
      const isSorted = action.sort === (state.sort === "amount" ? explorer.measure : state.sort);
      // Figures start from the largest, and names from A.
      state.descending = isSorted ? !state.descending : action.sort !== "name";
      state.sort = action.sort;
    }
  }
}

/** The control that was used keeps the focus and its place on the screen, although all above it may have changed. */
function draw(explorer: Explorer, used: HTMLElement): void {
  const [{ top }, table] = [used.getBoundingClientRect(), used.closest<HTMLElement>("[data-by]")?.dataset.by];
  const content = Object.assign(document.createElement("main"), { innerHTML: pageView(explorer) });
  // A date that is being typed would lose its place if its field were replaced.
  const kept = used instanceof HTMLInputElement ? main.firstElementChild : null;
  for (const child of [...main.children]) if (child !== kept) child.remove();
  main.append(...[...content.children].slice(kept ? 1 : 0));
  byId("spoken").textContent = `The page shows ${costText(explorer.total)}.`;
  if (kept) return;
  const same = controlOf(used.dataset.id);
  const isPaging = used.dataset.action?.includes('"rows"');
  if (same && !isPaging) scrollBy(0, same.getBoundingClientRect().top - top);
  (same ?? controlOf(`${table} fewer`) ?? controlOf(`${table} sort name`) ?? byId("filters")).focus({
    preventScroll: !isPaging || same !== null,
  });
}

function search(input: HTMLInputElement, name: string, explorer: Explorer): void {
  Object.assign(explorer.table(name), { search: input.value, rows: FIRST_ROWS });
  const section = Object.assign(document.createElement("div"), { innerHTML: sectionView(name, explorer) });
  input
    .closest("section")
    ?.querySelector(".rows")
    ?.replaceWith(section.querySelector(".rows") as Element);
}

function listen(explorer: Explorer): void {
  main.addEventListener("click", ({ target }) => {
    const clicked = target as Element;
    const control =
      clicked.closest<HTMLElement>("[data-action]") ??
      clicked.closest("tbody > tr")?.querySelector<HTMLElement>("th > [data-action]");
    if (!control) return;
    apply(JSON.parse(control.dataset.action as string), explorer);
    draw(explorer, control);
  });
  main.addEventListener("input", ({ target }) => {
    const input = target as HTMLInputElement;
    const { search: table, end } = input.dataset;
    if (table !== undefined) search(input, table, explorer);
    if (end === undefined) return;
    if (input.value) explorer.filters.set(end, input.value);
    else explorer.filters.delete(end);
    draw(explorer, input);
  });
  main.addEventListener("keydown", (event) => {
    const bar = (event.target as Element).closest<HTMLElement>(".bars button");
    const step = BAR_STEPS[event.key];
    if (!bar || !step) return;
    const bars = [...main.querySelectorAll<HTMLElement>(".bars button")];
    const next = bars[Math.min(bars.length - 1, Math.max(0, bars.indexOf(bar) + step))] as HTMLElement;
    [bar.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
    event.preventDefault();
  });
  for (const name of ["pointerover", "focusin"])
    main.addEventListener(name, ({ target }) => {
      const figure = (target as Element).closest(".bars button")?.getAttribute("aria-label");
      if (figure) byId("readout").textContent = figure;
    });
}

loadExplorer().then((explorer) => {
  listen(explorer);
  // The first view is in the page already. This has its sums ready for the first click.
  pageView(explorer);
  main.removeAttribute("aria-busy");
});
