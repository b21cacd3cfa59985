/** @file One viewer's screen of any game, apart from the room that the page is in. A page may show many. */

import { roundOf } from "../screens/round.js";
import { h } from "../ui.js";
import { feltOf } from "./drawing.js";
import { figures } from "./words.js";

/**
 * The banner, the felt and, for a seat, the controls. The page needs the style sheets that `index.html` names, the
 * texts `shared` and `browser`, a redraw by `drawWith`, and for hangman and the quiz `loadOwnDrawings`. A script's
 * screen is at least `--screen-height` high.
 * @param {Wire.Snapshot} room It must not be waiting. Another `code` or `round` starts the screen afresh.
 * @param {(action: Wire.Fields) => unknown} [act] Takes the seat's moves. If it gives false, a typed answer goes back
 *   into its box. Without it there are no controls.
 */
export function seatScreen(room, act) {
  const { drawing, position: seen, finished, won, headline, caption } = roundOf(room);
  const position = { ...seen, yourTurn: seen.yourTurn && Boolean(act), move: act ?? (() => false) };
  return h(
    "div.stage.seat-screen",
    { ...feltOf(room.kind), key: `${position.round} ${room.you}` },
    h("p.banner.key-line.beside.centred", { is: { golden: seen.yourTurn || won, finished, won } }, headline),
    h("div.felt", drawing.draw(position), h("p.caption", caption)),
    finished ? figures(position) : room.you && act && h("div.controls", drawing.controls(position)),
  );
}
