import { existsSync } from "node:fs";
import { type Home, iso } from "./home.js";

const HEADER =
  "Date,User,Kind,Model,Max Mode,Input (w/ Cache Write),Input (w/o Cache Write),Cache Read,Output Tokens,Total Tokens,Cost\n";
const MODELS = ["auto", "composer-2.5", "claude-4.6-opus-high-thinking", "gpt-5.6-luna-high"];
const PATH = "exports/usage-events.csv";

/** Rows of the dashboard's export. */
export function cursorRows(home: Home, requests: number): void {
  const { random } = home;
  const session = home.newSession();
  const [user, model] = [`dev${random.int(1, 30)}@example.com`, random.pick(MODELS)];
  const rows = Array.from({ length: requests }, (_, position) => {
    const { input, cacheRead, cacheWrite, output } = home.serve(position);
    const counts = [cacheWrite, input, cacheRead, output, input + cacheRead + cacheWrite + output];
    return `"${[iso(session.tick()), user, "On-Demand", model, "No", ...counts, (random.int(1, 300) / 100).toFixed(2)].join('","')}"\n`;
  });
  home.append(PATH, (existsSync(home.place(PATH)) ? "" : HEADER) + rows.reverse().join(""));
}
