import type { Action } from "../action.js";
import { FORMATS, formatOf } from "../output/format.js";
import { jsonPieces } from "../output/text.js";
import { answered } from "../read.js";
import { reportOptionsOf, settingsOf } from "../settings.js";
import { giveAnswer } from "./answer.js";

export const report: Action = async (paths, flags) => {
  const format = formatOf(flags, FORMATS.report);
  const [settings, wanted] = [await settingsOf(paths, flags), await reportOptionsOf(flags)];
  if (format === "html") {
    const { reportPage } = await import("../page/report-page.js");
    const [page, set] = await answered(paths, settings, (spend) => reportPage(spend, flags, wanted.by));
    return giveAnswer(page, { paths, flags, settings, set }, ({ html }) => html);
  }
  const [report, set] = await answered(paths, settings, (spend) => spend.report(wanted));
  return giveAnswer(report, { paths, flags, settings, set }, async (answer, output, isEmpty) => {
    switch (format) {
      case "json":
        return jsonPieces(answer);
      case "markdown":
        return (await import("../output/markdown.js")).reportMarkdown(answer);
      case "csv":
        return (await import("../output/csv.js")).reportCsv(answer);
      case "table": {
        const [{ reportTable }, { Terminal }] = await Promise.all([
          import("../output/report-table.js"),
          import("../output/terminal.js"),
        ]);
        return isEmpty ? "" : `${reportTable(answer, new Terminal(output)).join("\n")}\n`;
      }
    }
  });
};
