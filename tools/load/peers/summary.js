/** @file Medians with their range, over all runs, as Markdown tables. */

const LABELS = {
  movesPerCpuSecond: "Moves for each CPU-second",
  kibPerPlayer: "Memory for each player, KiB",
  idleMiB: "Idle memory, MiB",
  coldStartMs: "Start-up, ms",
  p50Ms: "Round trip, p50, ms",
  p99Ms: "Round trip, p99, ms",
};

/** @typedef {Record<keyof typeof LABELS, number>} Figures */

/**
 * The least value that this share of them stays within.
 * @param {number[]} values
 * @param {number} share
 */
export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** @param {number[]} values */
function medianAndRange(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
  const [shown, least, most] = [median, sorted[0], sorted[sorted.length - 1]].map((value) =>
    value.toLocaleString("en", { maximumSignificantDigits: 3 }),
  );
  return `${shown} (${least}–${most})`;
}

/**
 * One table of the figures, and one of the first server's ratio to each other one, taken within each run.
 * @param {string[]} names
 * @param {Figures[][]} runs each with the servers in the order of their names
 */
export function tables(names, runs) {
  const keys = /** @type {(keyof Figures)[]} */ (Object.keys(LABELS));
  /**
   * @param {string} corner
   * @param {number[]} columns
   * @param {(values: number[], column: number) => number} cell is given one figure of every server in one run
   */
  function table(corner, columns, cell) {
    const head = [corner, ...columns.map((column) => names[column])];
    const rows = keys.map((key) => {
      const values = runs.map((run) => run.map((figures) => figures[key]));
      return [
        LABELS[key],
        ...columns.map((column) => medianAndRange(values.map((run) => cell(run, column)))),
      ];
    });
    return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
  }
  const [first, ...others] = names.keys();
  const figures = table("Median (range)", [first, ...others], (values, column) => values[column]);
  const ratios = table(
    `${names[first]} divided by`,
    others,
    (values, column) => values[first] / values[column],
  );
  return others.length > 0 ? `${figures}\n\n${ratios}` : figures;
}
