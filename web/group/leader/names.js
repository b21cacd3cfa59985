/** @file Finds the names in a class list, as it was typed or copied from a spreadsheet. */

/** As the server counts them. */
const LONGEST_NAME = 24;

const FIRST = /^(first ?names?|given ?names?|forenames?|vornamen?|rufnamen?)$/i;
const LAST = /^(last ?names?|family ?names?|surnames?|nachnamen?|familiennamen?)$/i;
const WHOLE =
  /^((full |pupil |student )?names?|namen|pupils?|students?|schüler\S*|teilnehm\S*|mitglied\S*)$/i;

/**
 * @param {string} text
 * @returns {string[]} None is too long.
 */
export function namesIn(text) {
  const lines = text
    .normalize("NFC")
    .replace(/[\ufeff\u200b\u202a-\u202e\u2066-\u2069]/g, "")
    .split(/[\r\n\u2028\u2029]+/)
    .filter((line) => /\p{L}/u.test(line));
  /** @param {string} mark */
  const linesWith = (mark) => lines.filter((line) => line.includes(mark)).length;
  const [separator = "\t"] = ["\t", ";", ",", "|"].sort((a, b) => linesWith(b) - linesWith(a));
  const rows = lines.map((line) => cellsOf(line, separator));
  const headingAt = rows.findIndex((row) =>
    row.some((cell) => [FIRST, LAST, WHOLE].some((is) => is.test(cell))),
  );
  const headings = rows[headingAt];
  const names = headings
    ? rows.slice(headingAt + 1).map((row) => underHeadings(row, headings))
    : withoutHeadings(rows, separator);
  return names.filter((name) => /\p{L}/u.test(name)).map(shortened);
}

/**
 * @param {string} line
 * @param {string} separator It does not count between quotes.
 */
function cellsOf(line, separator) {
  const cells = line.split(new RegExp(`[${separator}](?=(?:[^"]*"[^"]*")*[^"]*$)`));
  return cells.map((cell) =>
    cell
      .replace(/[\s\p{Cc}]+/gu, " ")
      .replace(/^ ?"|" ?$/g, "")
      .replace(/^ ?(\d+[.):]? |\d+[.)]|[-–•*·] ?)/, "")
      .replace(/: ?$/, "")
      .trim(),
  );
}

/**
 * @param {string[]} row
 * @param {string[]} headings
 */
function underHeadings(row, headings) {
  if (headings.length === 1) return firstNameFirst(row.join(","));
  /** @param {RegExp} is */
  const under = (is) => row[headings.findIndex((heading) => is.test(heading))];
  // Beside a column of first names, "Name" is the family's.
  return [under(FIRST), under(LAST) ?? under(WHOLE)]
    .map((part) => firstNameFirst(part ?? ""))
    .join(" ")
    .trim();
}

/**
 * @param {string[][]} rows
 * @param {string} separator
 */
function withoutHeadings(rows, separator) {
  const words = rows.map((row) => row.filter((cell) => /^\p{L}/u.test(cell)));
  const inARow = words.length === 1 || (separator === "," && words.some((row) => row.length > 2));
  if (inARow) return words.flat().map(firstNameFirst);
  return words.map((row) => firstNameFirst(row.slice(0, 2).join(separator === "," ? "," : " ")));
}

/** @param {string} name Such as `Lovelace, Ada`. */
function firstNameFirst(name) {
  return name.split(/ ?, ?/).reverse().join(" ").trim();
}

/**
 * Words become initials, from the last one on, until it fits.
 * @param {string} name
 */
function shortened(name) {
  const words = name.split(" ");
  for (let at = words.length - 1; at > 0 && [...words.join(" ")].length > LONGEST_NAME; at--)
    words[at] = `${[...(words[at] ?? "")][0]}.`;
  return [...words.join(" ")].slice(0, LONGEST_NAME).join("").trim();
}
