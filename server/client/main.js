/** @file Starts the page: connects, follows the URL, and redraws after each change. */

import { stayConnected } from "./net/link.js";
import { refresh } from "./net/lobby.js";
import { arrive, followUrl, hear } from "./net/visit.js";
import { followRoute, route } from "./route.js";
import { announce } from "./screens/announcer.js";
import { board } from "./screens/board.js";
import { door } from "./screens/door.js";
import { frame } from "./screens/frame.js";
import { connecting, password, refused } from "./screens/gate.js";
import { home } from "./screens/home.js";
import { leaderboard, rounds } from "./screens/records.js";
import { replay } from "./screens/replay.js";
import { table } from "./screens/table.js";
import { waiting } from "./screens/waiting.js";
import { drawWith, state, update } from "./state.js";
import { language, loadCatalogues } from "./text.js";
import { render } from "./ui/dom.js";
import { withFlights } from "./ui/flight.js";
import { theme } from "./ui/theme.js";

/** @import { Screen } from "./screens/frame.js" */

const REFRESH_MS = 2000;

const app = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @type {Screen | null} */
let shown = null;

/** @returns {Screen} */
function currentScreen() {
  const { link, room, info } = state;
  if (link === "password") return password();
  if (link === "refused") return refused();
  if (link === "connecting" || !info) return connecting();
  if (route.page === "replay") return state.replay ? replay(state.replay) : connecting();
  if (room?.you || (room && route.page === "watch")) return room.game ? table(room) : waiting(room);
  if (route.room) return room || state.unwatchable ? door(room) : connecting();
  if (route.page === "board") return board();
  if (route.page === "leaderboard") return leaderboard();
  return route.page === "rounds" ? rounds() : home(info);
}

function draw() {
  const screen = currentScreen();
  const focused = document.activeElement;
  document.documentElement.lang = language;
  document.documentElement.dataset.theme = theme();
  document.title = screen.title ? `${screen.title} · Parlor` : "Parlor";
  withFlights(() => render(app, frame(screen)));
  if (screen.name !== shown?.name) scrollTo(0, 0);
  // A card that was played, or a screen that was left, must not send the keyboard back to the page's top.
  if (!focused?.isConnected && document.activeElement === document.body) {
    const heir = /** @type {HTMLElement | null} */ (
      app.querySelector("main h1") ?? app.querySelector("main")
    );
    heir?.focus({ preventScroll: true });
  }
  shown = screen;
  announce(state.room);
}

/** @param {KeyboardEvent} event */
function press({ key, target, ctrlKey, metaKey, altKey, repeat }) {
  const typing = target instanceof HTMLInputElement;
  if (!(typing || ctrlKey || metaKey || altKey || repeat || state.dialog)) shown?.press?.(key);
}

// Browsers look for the icon again whenever the URL changes, so its address must not stay relative.
for (const icon of document.querySelectorAll("link[rel=icon]")) {
  icon.setAttribute("href", new URL("icon.svg", import.meta.url).href);
}
await loadCatalogues();
followRoute(() => {
  update({ dialog: null, notice: null, replay: null, rounds: null, offers: [] });
  followUrl();
  if (state.link === "online") refresh();
});
drawWith(draw);
update();
addEventListener("keydown", press);
setInterval(() => state.deadline !== null && update(), 250);
setInterval(() => state.link === "online" && !document.hidden && refresh(), REFRESH_MS);
stayConnected({
  hear,
  async arrive() {
    await arrive();
    refresh();
  },
});
