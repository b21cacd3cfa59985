/** @file The season: everyone's rating and, for one member, its chart and their results against each opponent. */

import { request } from "../../net/connection.js";
import { route } from "../../route.js";
import { dateText, gameName, t } from "../../text.js";
import { choice, h, link, section, table } from "../../ui.js";
import { perGroup } from "../kept.js";
import { groupPath, here, nameOf } from "../state.js";
import { onDemand } from "./asking.js";
import { byAlphabet } from "./pairing.js";

/** With a greater deviation, a rating may well be more than 200 points off. */
const MOST_SETTLED_DEVIATION = 110;
const FIRST_RATING = 1500;
const CHART = { width: 320, height: 150, left: 38, right: 8, top: 10, bottom: 22 };

const chosen = perGroup(() => ({ kind: "" }));
const ratings = onDemand((kind) => request("ratings", { kind: kind || undefined }));

/** @type {string[]} They stay on show while the ratings of another are fetched. */
let kinds = [];

export const seasonLink = () => link(".button.small", groupPath("season"), t("club.season"));

export function season() {
  const { group } = here;
  // Ratings take a while to work out, and a contest on devices sends many snapshots.
  const known = ratings(
    chosen().kind,
    group?.running ? `${group.running.number} ${group.running.stage}` : group,
  );
  kinds = known?.kinds ?? kinds;
  const rated = known?.ratings.filter(({ games }) => games > 0) ?? [];
  const one = rated.find(({ member }) => member === (Number(route.subject) || group?.you));
  /** @param {string} kind */
  const label = (kind) =>
    kind === "boards" ? t("club.on_boards") : kind ? gameName(kind) : t("club.season.all");
  const options = { name: "rated", values: ["", ...kinds], chosen: chosen().kind, label };
  const rows = rated.map((row, index) =>
    h(
      "tr",
      { key: row.member, is: { own: row === one } },
      h("td", index + 1),
      h("th", { scope: "row" }, memberLink(row.member)),
      h("td", h("b", ratingText(row))),
      h("td", row.games),
    ),
  );
  const headings = ["leaderboard.rank", "leaderboard.name", "club.rating", "club.games"].map((key) => t(key));
  return [
    kinds.length > 1 && choice(t("club.season.kind"), options, (kind) => (chosen().kind = kind)),
    one && record(one),
    section(
      t("club.season"),
      rows.length
        ? table(".standings", headings, rows)
        : known !== undefined && h("p", t("club.season.none")),
      h("p.hint", t("club.season.why")),
    ),
  ];
}

/** @param {number} member */
const memberLink = (member) => link("", groupPath(`season=${member}`), nameOf(member));

/** @param {Wire.Rating} rating */
const ratingText = ({ rating, deviation }) =>
  Math.round(rating) + (deviation > MOST_SETTLED_DEVIATION ? "?" : "");

/** @param {Wire.Rating} one */
function record(one) {
  const rows = [...one.opponents]
    .sort((a, b) => byAlphabet(a.member, b.member))
    .map(({ member, wins, draws, losses }) =>
      h(
        "tr",
        h("th", { scope: "row" }, memberLink(member)),
        [wins, draws, losses].map((count) => h("td", count)),
      ),
    );
  const headings = ["club.opponent", "club.won", "club.drawn", "club.lost"].map((key) => t(key));
  return section(
    one.name,
    h("p", t("club.season.rating", { rating: ratingText(one), count: one.games })),
    chart(one.history),
    h("h3", t("club.head_to_head")),
    table(".listing.head-to-head", headings, rows),
  );
}

/** @param {Wire.Rated[]} history A step for each stage, since a club's games come in bursts. */
function chart(history) {
  const { width, height, left, right, top, bottom } = CHART;
  const values = [FIRST_RATING, ...history.map(({ rating }) => Math.round(rating))];
  const low = 100 * Math.ceil(Math.min(...values) / 100 - 1);
  const high = 100 * Math.floor(Math.max(...values) / 100 + 1);
  const x = (/** @type {number} */ index) => left + ((width - left - right) * index) / (history.length || 1);
  const y = (/** @type {number} */ rating) =>
    top + ((height - top - bottom) * (high - rating)) / (high - low);
  const label = t("club.season.chart", { ratings: values.join(", ") });
  return h(
    "svg.rating-chart",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    [low, (low + high) / 2, high].map((rating) => [
      h("path", { d: `M${left} ${y(rating)}H${width - right}` }),
      h("text.end", { x: left - 6, y: y(rating) + 4 }, rating),
    ]),
    h("text.start", { x: left, y: height - 4 }, dateText(history[0]?.at)),
    h("text.end", { x: width - right, y: height - 4 }, dateText(history[history.length - 1]?.at)),
    h("polyline", { points: values.map((rating, index) => `${x(index)},${y(rating)}`).join(" ") }),
    history.map(({ at, rating }, index) =>
      h(
        "circle",
        { cx: x(index + 1), cy: y(rating), r: 2.5 },
        h("title", `${dateText(at)}: ${values[index + 1]}`),
      ),
    ),
  );
}
