/** @file The latest contest's rounds, and each contest's files for a spreadsheet. */

import { request } from "../../net/connection.js";
import { attempt } from "../../net/refusal.js";
import { update } from "../../state.js";
import { language, named, t } from "../../text.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { here, isRace, people, roundsPlayed } from "../state.js";
import { download } from "./links.js";

/** @import { Contest, ContestRow, Group, Row } from "../wire.js" */

/** A league of programs has a report of megabytes. Fetching takes at most this share of the time. */
const BUSY_SHARE = 0.05;

/** @type {{ contest: string, stamp: string, rows: Row[], absent: number[] }} */
let known = { contest: "", stamp: "", rows: [], absent: [] };
let notBefore = 0;

const latest = () => `${here.group?.code} ${here.group?.contest?.number} ${here.group?.contest?.started_at}`;

/** Every round of a race, and of other contests at least every forfeit. */
export function rows() {
  return known.contest === latest() ? known.rows : [];
}

/** The members who took no part. */
export function absent() {
  return known.contest === latest() ? known.absent : [];
}

/** @param {Group} group */
export async function fetchRows(group) {
  const { contest } = group;
  if (!contest) return;
  const forfeits = contest.standings.reduce((sum, row) => sum + row.forfeits, 0);
  const count = isRace(contest) ? roundsPlayed(contest) : forfeits;
  // A member who is removed takes their rows along.
  const stamp = [latest(), count, contest.status === "finished", people(group).map(({ id }) => id)].join();
  const wanted = { contest: latest(), stamp };
  const began = performance.now();
  if (stamp === known.stamp || began < notBefore) return;
  notBefore = Infinity;
  try {
    const report = await request("report", { contest: contest.number });
    known = { ...wanted, rows: report.rows, absent: report.absent };
    update();
  } finally {
    notBefore = began + Math.min((performance.now() - began) / BUSY_SHARE, 10_000);
  }
}

/** How spreadsheets in the browser's region write numbers, and what they expect between cells. */
function csvSigns() {
  const parts = new Intl.NumberFormat(navigator.language, { numberingSystem: "latn" }).formatToParts(
    1234567.5,
  );
  /** @param {string} sign */
  const isComma = (sign) => parts.some(({ type, value }) => type === sign && value === ",");
  // Commas divide cells only where they also divide thousands. Switzerland has 1’234.5 and semicolons.
  return { decimal: isComma("decimal") ? "," : ".", separator: isComma("group") ? "," : ";" };
}

/** @param {Contest | ContestRow} contest */
export function downloads({ number, format, title, started_at }) {
  /** @param {"standings" | "rounds"} table */
  const save = async (table) => {
    const start = new Date(started_at ?? Date.now());
    const utc_offset = -start.getTimezoneOffset();
    const day = new Date(start.getTime() + utc_offset * 60_000).toISOString().slice(0, 10);
    const report = await request("report", { contest: number, ...csvSigns(), language, utc_offset });
    const groupName = here.group?.title ?? here.group?.code ?? "";
    const name = [groupName, title ?? named("contest", format), day, t(`lead.csv.${table}.file`)];
    download(name, "csv", new Blob([report[`${table}_csv`]], { type: "text/csv" }));
  };
  return h(
    "div.buttons",
    button(".small", t("lead.csv.standings"), () => attempt(() => save("standings"))),
    button(".small", t("lead.csv.rounds"), () => attempt(() => save("rounds"))),
  );
}
