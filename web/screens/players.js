/** @file Who sits in a room: as a list with the host's buttons, and as plaques on the table's edge. */

import { whenNeeded } from "../loading.js";
import { send } from "../net/connection.js";
import { dotted, named, seatName, t } from "../text.js";
import { button, h, icon, noted, pawn } from "../ui.js";

/** More seats than this do not fit side by side on a phone. */
const FEW = 4;

const clocks = whenNeeded(() => import("./clocks.js"));

export const LEVELS = ["easy", "medium", "hard"];

/**
 * @param {Wire.Snapshot} room
 * @param {Wire.SeatView} player
 * @param {number} seat
 */
function remarks(room, player, seat) {
  const bot = player.level && !player.name ? named("level", player.level) : t("seat.bot");
  return [
    seat === room.you && t("seat.you"),
    player.left ? t("seat.left") : player.bot ? bot : !player.online && t("seat.offline"),
    room.status === "finished" && !room.group && player.rematch && !player.bot && t("seat.rematch"),
  ];
}

/** @param {Wire.Snapshot} room */
export function roster(room) {
  const free = room.seats.filter((player) => !player).length;
  const rows = room.seats.map((player, index) => {
    const seat = index + 1;
    if (!player && free > FEW) return null;
    if (!player) return h("li.free", pawn(seat, "free"), h("p.noted", t("seat.free")));
    const name = seatName(room, seat);
    const kick = () => send("kick", { seat });
    return h(
      "li",
      pawn(seat, player.bot ? "bot" : "human"),
      noted(name, ...remarks(room, player, seat), seat === room.host && t("seat.host")),
      room.you === room.host &&
        seat !== room.you &&
        !player.left &&
        button(".small", t("kick"), kick, { "aria-label": `${t("kick")}: ${name}` }),
    );
  });
  return h(
    "ul.roster.rows.stack",
    { "aria-label": t("players") },
    rows,
    free > FEW && h("li.free", t("seat.free.many", { count: free })),
  );
}

/**
 * @typedef {object} Plaque
 * @property {string} name
 * @property {Parameters<typeof pawn>[1]} holder
 * @property {boolean} won
 * @property {boolean} [toMove]
 * @property {boolean} [absent]
 * @property {string} [note]
 * @property {Page.Child} [clock]
 */

/**
 * A finished round keeps the names that it was played under, whoever has come or gone since.
 * @param {Wire.Snapshot} room
 * @param {string[]} names
 */
export function plaqueRow(room, names) {
  return names.map((played, index) => {
    const seat = index + 1;
    const player = room.seats[index];
    const won = room.winners.includes(seat) && !room.uncounted?.includes(seat);
    if (!player) return /** @type {Plaque} */ ({ name: played, holder: "free", won, note: t("seat.left") });
    const name = seatName(room, seat);
    const place = names.length > 2 && room.places?.[index];
    const score = player.wins > 0 && t("count.wins", { count: player.wins });
    return /** @type {Plaque} */ ({
      name,
      holder: player.bot ? "bot" : "human",
      // Whoever has taken a winner's seat since has no wins.
      won: won && player.wins > 0,
      toMove: room.waiting_for.includes(seat),
      absent: !player.online || player.left,
      note: dotted(place && t("seat.place", { place }), ...remarks(room, player, seat), score),
      clock: room.clocks_ms && clocks()?.seatClock(room, seat),
    });
  });
}

/** @type {(room: Wire.Snapshot, names: string[]) => Page.Child} */
export const livePlaques = (room, names) => plaques(plaqueRow(room, names));

/** @param {Plaque[]} row By seat. */
export function plaques(row) {
  const items = row.map(({ name, holder, won, toMove, absent, note, clock }, index) =>
    h(
      "li.centred",
      { is: { absent, timed: clock }, "aria-current": toMove ? "true" : null },
      h("span", pawn(index + 1, holder), won && icon("crown")),
      h("p.noted", h("b", { title: name }, name), h("small", note)),
      clock,
    ),
  );
  return h(
    "ul.plaques.rows.even.tight",
    {
      "aria-label": t("players"),
      is: { crowded: row.length > 2 && row.length <= FEW, many: row.length > FEW },
    },
    items,
  );
}
