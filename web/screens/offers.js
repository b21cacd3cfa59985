/** @file Resigning, offering a draw and asking to take a move back, in any game of two seats. */

import { send } from "../net/connection.js";
import { state, update } from "../state.js";
import { seatName, t } from "../text.js";
import { button, closeDialog, openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { Snapshot } from "../wire.js" */

/** The room and turn of the player's last offer. If it has gone and the turn has not, it was declined. */
let offeredIn = "";

/** @param {Snapshot} room */
export function offers(room) {
  const { you, offer, may_offer: possible = [] } = room;
  if (!you || room.status !== "playing" || room.seats.length !== 2) return null;
  const now = `${room.code} ${room.turn}`;
  /** @param {string} what */
  const make = async (what) => {
    if (await send("offer", { what })) offeredIn = now;
    update();
  };
  const answer = (/** @type {boolean} */ accept) => () => send("answer_offer", { accept });
  const own = offer
    ? offer.seat === you && t(`offer.made.${offer.what}`)
    : offeredIn === now && t("offer.declined");
  const question =
    offer &&
    offer.seat !== you &&
    h(
      "div.offer",
      h("p", t(`offer.asks.${offer.what}`, { name: seatName(room, offer.seat) })),
      button(".small", t("offer.accept"), answer(true)),
      button(".small", t("offer.decline"), answer(false)),
    );
  return h(
    "div.offers",
    possible.map((what) => button(".small", t(`offer.${what}`), () => make(what), { key: what })),
    button(".small", t("offer.resign"), () => askToResign(room)),
    h("div", { role: "status" }, own && h("p", own), question),
  );
}

/** @param {Snapshot} room */
function askToResign({ code, round }) {
  const resign = () => {
    closeDialog();
    // In a contest, the next round may have begun behind the question.
    if (state.room?.code === code && state.room.round === round) send("resign");
  };
  openDialog(
    () => t("offer.resign_sure"),
    () =>
      h(
        "div.pair",
        button(".primary", t("offer.play_on"), closeDialog),
        button("", t("offer.resign"), resign),
      ),
  );
}
