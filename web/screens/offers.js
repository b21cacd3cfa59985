/** @file Resigning, offering a draw and asking to take a move back, in any game of two seats. */

import { send } from "../net/connection.js";
import { state } from "../state.js";
import { seatName, t } from "../text.js";
import { answer, button, h, openDialog } from "../ui.js";

/** The room and turn of the player's last offer. If it has gone and the turn has not, it was declined. */
let offeredIn = "";

/** @param {Wire.Snapshot} room */
export function offers(room) {
  const { you, offer, may_offer: possible = [] } = room;
  if (!you || room.status !== "playing" || room.seats.length !== 2) return null;
  const now = `${room.code} ${room.round} ${room.turn}`;
  // After a reload or a lost reply, only the snapshot tells of it.
  if (offer?.seat === you) offeredIn = now;
  const make = async (/** @type {string} */ what) => (await send("offer", { what })) && (offeredIn = now);
  const own = offer
    ? offer.seat === you && t(`offer.made.${offer.what}`)
    : offeredIn === now && t("offer.declined");
  const question =
    offer &&
    offer.seat !== you &&
    h(
      "div.offer.golden.beside.wrapping.sharing",
      h("p", t(`offer.asks.${offer.what}`, { name: seatName(room, offer.seat) })),
      button(".small", t("offer.accept"), () => send("answer_offer", { accept: true })),
      button(".small", t("offer.decline"), () => send("answer_offer", { accept: false })),
    );
  return h(
    "div.offers.beside.wrapping.sharing",
    possible.map((what) => button(".small", t(`offer.${what}`), () => make(what), { key: what })),
    button(".small", t("offer.resign"), () => askToResign(room)),
    h("div", { role: "status" }, own && h("p", own), question),
  );
}

/** @param {Wire.Snapshot} room */
function askToResign({ code, round }) {
  // In a contest, the next round may have begun behind the question.
  const resign = () => state.room?.code === code && state.room.round === round && send("resign");
  openDialog(() => [
    t("offer.resign_sure"),
    h("div.pair", answer(".primary", t("offer.play_on")), answer("", t("offer.resign"), resign)),
  ]);
}
