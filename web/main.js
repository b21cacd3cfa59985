/** @file Starts the page: connects, follows the URL, and redraws after each change. */

import { loadModule, whenNeeded } from "./loading.js";
import { followPlace, stayConnected } from "./net/connection.js";
import { refreshing } from "./net/refusal.js";
import { fetchAddress, fetchReplay } from "./net/lists.js";
import { clearRoom } from "./net/room.js";
import * as rooms from "./rooms.js";
import { followRoute, go, route } from "./route.js";
import { loadOwnDrawings } from "./scene/drawing.js";
import { announce } from "./screens/announcer.js";
import { connecting, password, refused, unreadable } from "./screens/connecting.js";
import { cue } from "./screens/cues.js";
import { showFramed } from "./screens/frame.js";
import { drawWith, state, update } from "./state.js";
import { tabStorage } from "./storage.js";
import { loadTexts } from "./text.js";
import { ignoreDoubleTaps } from "./ui/double-tap.js";
import { withFlights } from "./ui/flight.js";
import { focusHeading, isTyping, keepingFocus } from "./ui/focus.js";
import { followPhoneKeyboard, keepQuestionInSight } from "./ui/phone-keyboard.js";
import { allowSound } from "./ui/sound.js";

const REFRESH_MS = 2000;

const replays = whenNeeded(() => import("./screens/replay.js"));

/** @type {Page.Section} The one that the connection was last handed to. */
let section = rooms;

/** @type {Page.Screen | null} */
let shown = null;

/** @returns {Page.Screen} */
function currentScreen() {
  const { connection } = state;
  if (connection === "password") return password();
  if (connection === "refused") return refused();
  if (connection === "connecting" || !state.info || route.inGroups === (section === rooms))
    return connecting();
  if (route.page === "replay") return (state.replay && replays()?.replay(state.replay)) ?? connecting();
  return section.screen();
}

function draw() {
  try {
    show(currentScreen());
    announce(state.room);
    cue(state.room);
  } catch (error) {
    console.warn(error);
    show(unreadable());
  }
}

/** @param {Page.Screen} screen */
function show(screen) {
  const field = isTyping() && document.activeElement;
  keepingFocus(() => withFlights(() => showFramed(screen, mayRing(screen))));
  const stillTyping = field === document.activeElement;
  if (screen.name !== shown?.name || screen.scene !== shown.scene) {
    if (stillTyping) keepQuestionInSight();
    else scrollTo(0, 0);
  }
  shown = screen;
}

/** @param {Page.Screen} screen A projector and a replay make no sound, and have no switch for it. */
const mayRing = (screen) => Boolean(screen.kind || route.group) && !route.below && route.page !== "replay";

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, ctrlKey, metaKey, altKey, repeat, isComposing } = event;
  if (isComposing) return;
  if (key === "Escape") return state.dialog ? update({ dialog: null }) : isTyping() && focusHeading();
  // Windows reports AltGr, which types letters such as ł, as Ctrl and Alt.
  const shortcut = (ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph");
  if (!(isTyping() || shortcut || repeat || state.dialog)) shown?.press?.(key);
}

function refresh() {
  refreshing(fetchAddress());
  refreshing(route.page === "replay" ? fetchReplay() : section.refresh?.());
}

/** Takes the server's key out of the address bar, which the class may see on the projector. */
function hideKey() {
  if (route.page !== "key") return;
  tabStorage.set("key", route.subject);
  go("g", true);
}

function moved() {
  hideKey();
  update({ dialog: null, notice: null, replay: null, rounds: null, spareSeats: [] });
  if (followPlace()) {
    section.exit?.();
    clearRoom();
  }
  if (state.connection === "online") refresh();
}

async function start() {
  // Browsers look for the icon again whenever the URL changes, so its address must not stay relative.
  document.querySelector("link[rel=icon]")?.setAttribute("href", new URL("icon.svg", import.meta.url).href);
  await Promise.all([loadTexts("shared"), loadTexts("browser")]);
  followRoute(moved);
  hideKey();
  drawWith(draw);
  update();
  ignoreDoubleTaps();
  followPhoneKeyboard();
  addEventListener("keydown", press);
  for (const type of ["click", "keypress"]) addEventListener(type, allowSound, true);
  setInterval(() => state.deadline !== null && update(), 250);
  setInterval(() => state.connection === "online" && !document.hidden && refresh(), REFRESH_MS);
  stayConnected({
    receive: (news) => section.receive(news),
    prepare: loadOwnDrawings,
    async enter() {
      section = route.inGroups ? await loadModule(import("./group/main.js")) : rooms;
      await section.enter();
      refresh();
    },
  });
}

start();
