/** @file A heap of tokens, and the buttons, which may take some from it. */

import { move } from "../net/room.js";
import { button, h, upTo } from "../ui.js";
import { perRound } from "./per-round.js";
import { worded } from "./words.js";

/** The most tokens seen in this round. Their places stay marked, so that the table keeps its size. */
const placesIn = perRound(() => ({ count: 0 }));

/** How many the player has lifted but not yet taken. */
let lifted = 0;

/** @param {number} count */
export const coins = (count) => upTo(count).map(() => h("i.coin"));

/** @type {Scene.Draw<"tokens">} */
export function tokens({ count, taken }, { scene, round, names, yourTurn }) {
  const [taker, gone = 0] = taken ?? [];
  const places = placesIn(round);
  places.count = Math.max(count + gone, places.count);
  if (!yourTurn) lifted = 0;
  const takes = scene.parts.flatMap((part) => (part.part === "buttons" ? part.buttons : []));
  const most = Math.max(0, ...takes.map((each) => (each.choice.allowed ? each.takes : 0)));
  /** @param {number} number */
  const token = (number) =>
    h("i.coin", {
      key: number,
      "data-piece": `${round} token ${number}`,
      is: { lifted: number <= count && number > count - lifted },
    });
  const heap = upTo(places.count).map((number) => h("span", number <= count && token(number)));
  const purse = upTo(gone).map((number) => token(count + number));
  const purses = upTo(names.length).map((seat) => h("div", seat === taker && purse));
  const is = { reachable: yourTurn, large: places.count > 15 };
  return [
    h("div.pile", { is, onclick: () => (lifted = (lifted + 1) % (most + 1)) }, heap),
    h("div.purses.spread", purses),
  ];
}

/** @type {Scene.Draw<"buttons">} */
export function choices(part, position) {
  const row = part.buttons.map(({ label, takes, choice: { name, action, allowed } }) =>
    button(
      ".primary",
      [takes > 0 && h("span", coins(takes)), worded(label, position)],
      () => move(action, position),
      {
        is: { take: takes > 0, chosen: takes > 0 && lifted === takes },
        "aria-disabled": !allowed,
        "aria-keyshortcuts": name.length === 1 ? name : null,
        onpointerenter: (/** @type {PointerEvent} */ { pointerType }) =>
          allowed && pointerType === "mouse" && (lifted = takes),
        onpointerleave: () => (lifted = 0),
        onfocus: () => allowed && (lifted = takes),
        onblur: () => (lifted = 0),
      },
    ),
  );
  const many = row.length > 3;
  return h("div.choices.wrapping.centred", { is: { many, tight: many } }, row);
}
