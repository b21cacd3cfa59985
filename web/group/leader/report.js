/** @file The latest contest's rounds, and each contest's files for a spreadsheet. */

import { request } from "../../net/connection.js";
import { attempt } from "../../net/refusal.js";
import { notify } from "../../state.js";
import { language, lookUp, t } from "../../text.js";
import { button, buttons, folded } from "../../ui.js";
import { fetched } from "../kept.js";
import { contestName, here, latestContest } from "../state.js";
import { download } from "./links.js";

/** A league of programs has a report of megabytes. Fetching takes at most this share of the time. */
const BUSY_SHARE = 0.05;

const report = fetched(() => request("report", { contest: here.group?.contest?.number }), latestContest);
let notBefore = 0;

/** Every round of a race, and of other contests at least every forfeit. */
export function rows() {
  return /** @type {Wire.Row[]} */ (report.value()?.rows ?? []);
}

/** @param {Wire.Row} row Two entries may have the same word. */
export const entryOf = ({ word, clue }) => `${word}\n${clue ?? ""}`;

/** After the leader has changed them. */
export const refetchRows = () => report.refresh();

/** The members who took no part. */
export function absent() {
  return report.value()?.absent ?? [];
}

/** @param {Page.Group} group */
export async function fetchRows(group) {
  const { contest } = group;
  if (!contest || contest.boards) return;
  const forfeits = contest.standings.reduce((sum, row) => sum + row.forfeits, 0);
  const count = contest.race ? contest.roundsPlayed : forfeits;
  const points = contest.race && contest.standings.reduce((sum, row) => sum + row.score, 0);
  // An accepted answer changes the points, and a member who is removed takes their rows along.
  const stamp = [count, points, contest.over, group.people.map(({ id }) => id)].join();
  const began = performance.now();
  if (began < notBefore) return;
  notBefore = Infinity;
  try {
    await report.refresh(stamp);
  } finally {
    notBefore = began + Math.min((performance.now() - began) / BUSY_SHARE, 10_000);
  }
}

/**
 * How spreadsheets in the browser's region write numbers and dates, and what they expect between cells.
 * @param {Date} moment
 */
export function csvFields(moment) {
  const parts = new Intl.NumberFormat(navigator.language, { numberingSystem: "latn" }).formatToParts(
    1234567.5,
  );
  /** @param {string} sign */
  const isComma = (sign) => parts.some(({ type, value }) => type === sign && value === ",");
  // Commas divide cells only where they also divide thousands. Switzerland has 1’234.5 and semicolons.
  return {
    decimal: isComma("decimal") ? "," : ".",
    separator: isComma("group") ? "," : ";",
    language,
    utc_offset: -moment.getTimezoneOffset(),
  };
}

/** @param {Page.Contest | Wire.ContestRow} contest */
export function downloads(contest) {
  const { number, started_at } = contest;
  /** @param {"standings" | "rounds" | "trf" | "pgn"} table */
  const save = async (table) => {
    const start = new Date(started_at ?? Date.now());
    const fields = csvFields(start);
    const day = new Date(start.getTime() + fields.utc_offset * 60_000).toISOString().slice(0, 10);
    const files = await request("report", { contest: number, ...fields });
    const groupName = here.group?.title ?? here.group?.code ?? "";
    const name = [groupName, contestName(contest), day];
    if (table === "standings" || table === "rounds")
      return download([...name, t(`lead.csv.${table}.file`)], "csv", files[`${table}_csv`]);
    const text = files[table];
    return text ? download(name, table, text) : notify(t(`lead.${table}.none`));
  };
  // The catalogue says which games have such a file.
  const pgn = lookUp(`lead.pgn.of.${("setup" in contest ? contest.setup : contest).kind}`);
  const mayBePairs = contest.format !== "race" && !("seats" in contest && contest.seats !== 2);
  const files = buttons(
    button(".small", t("lead.csv.standings"), () => attempt(() => save("standings"))),
    button(".small", t("lead.csv.rounds"), () => attempt(() => save("rounds"))),
    mayBePairs && button(".small", t("lead.trf"), () => attempt(() => save("trf"))),
    pgn && button(".small", pgn, () => attempt(() => save("pgn"))),
  );
  return folded(t("lead.download"), files);
}
