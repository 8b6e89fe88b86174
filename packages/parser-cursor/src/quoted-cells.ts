/**
 * The cells of a line as the dashboard writes it, with each in quotes and no quote inside. Undefined for any other line.
 * Papa Parse gives the same, and takes several times as long over quoted cells.
 */
export function quotedCells(line: string, delimiter: string): string[] | undefined {
  const cells: string[] = [];
  for (let start = 0; line[start] === '"'; ) {
    const end = line.indexOf('"', start + 1);
    if (end < 0) break;
    cells[cells.length] = line.slice(start + 1, end);
    if (end === line.length - 1) return cells;
    if (line[end + 1] !== delimiter) break;
    start = end + 2;
  }
  return undefined;
}
