/** @file Starts the page at /studio: connects, follows the URL, and redraws after each change. */

import { stayConnected } from "../net/connection.js";
import { followRoute, route } from "../route.js";
import { drawingOf, loadOwnDrawings } from "../scene/drawing.js";
import { connecting, message, password, refused } from "../screens/connecting.js";
import { showFramed } from "../screens/frame.js";
import { drawWith, state, update } from "../state.js";
import { loadTexts, t } from "../text.js";
import { h, keepingFocus, link } from "../ui.js";
import { ignoreDoubleTaps } from "../ui/double-tap.js";
import { allDrafts, draftOf, isSent, isStored } from "./drafts.js";
import { enterStudio, followMembership, pathTo, place } from "./place.js";
import { programs } from "./programs.js";
import { forgetRun } from "./run.js";
import { shelfScreen, versionScreen, workScreen } from "./shelf.js";
import { keepSynchronised, synchronise } from "./sync.js";
import { writing } from "./writing.js";

/** @type {Page.Screen | null} */
let shown = null;

/** Null if what the URL names is not there, and undefined while it is fetched. */
function namedScreen() {
  const subject = new URLSearchParams(`=${route.subject}`).get("") ?? "";
  if (route.page === "version") return versionScreen(subject);
  if (route.page === "work") return workScreen(subject);
  if (route.page === "shelf" && place.shelf) return shelfScreen(place.shelf);
  if (route.page !== "draft") return programs();
  const draft = draftOf(subject);
  return draft && writing(draft);
}

/** @returns {Page.Screen} */
function currentScreen() {
  if (state.connection === "password") return password();
  if (!place.known) return state.connection === "refused" ? refused() : connecting();
  const screen = namedScreen();
  if (screen !== null) return screen ?? connecting();
  return message(t("studio.title"), [
    h("p", t("studio.gone")),
    link(".button", pathTo(), t("studio.programs")),
  ]);
}

function draw() {
  const screen = currentScreen();
  keepingFocus(() => showFramed(screen));
  if (screen.name !== shown?.name) scrollTo(0, 0);
  shown = screen;
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (event.key === "Escape") update({ dialog: null });
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["Enter", "s"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "s") synchronise();
  else if (!state.dialog && !event.repeat) shown?.press?.("Run");
  update();
}

/** @param {MouseEvent} click The home screen is another document, so the frame's link to it is left to the browser. */
function leaveToBrowser(click) {
  if (click.target instanceof Element && click.target.closest(".brand")) click.stopPropagation();
}

/** @param {BeforeUnloadEvent} leaving */
function keepUnsaved(leaving) {
  if (allDrafts().some((draft) => !isStored(draft) && !isSent(draft))) leaving.preventDefault();
}

async function start() {
  await Promise.all(["shared", "browser", "kit", "studio"].map(loadTexts));
  followRoute(() => {
    forgetRun();
    update({ dialog: null, notice: null });
  });
  drawWith(draw);
  update();
  // This fetches it, so that it is there for the first run.
  drawingOf("script");
  ignoreDoubleTaps();
  followMembership();
  addEventListener("keydown", press);
  addEventListener("click", leaveToBrowser, true);
  addEventListener("beforeunload", keepUnsaved);
  addEventListener("storage", () => update());
  // The drafts are fetched before any is shown, so that nobody types into last week's text.
  const open = async () => {
    await synchronise();
    place.known = true;
    keepSynchronised();
    update();
  };
  addEventListener("entered", open, { once: true });
  stayConnected({ receive() {}, prepare: loadOwnDrawings, enter: enterStudio });
}

start();
