/** @file Starts the page at /kit. It needs no connection: only the server's address, and the starters. */

import { loadJson } from "../loading.js";
import { loadOwnDrawings } from "../scene/drawing.js";
import { frame } from "../screens/frame.js";
import { drawWith, update } from "../state.js";
import { language, loadTexts, t } from "../text.js";
import { render } from "../ui/dom.js";
import { theme } from "../ui/theme.js";
import { loadStarters } from "./starter.js";
import { workshop } from "./workshop.js";

/** @import { Info } from "../wire.js" */

const app = /** @type {HTMLElement} */ (document.getElementById("app"));

function draw() {
  document.documentElement.lang = language;
  document.documentElement.dataset.theme = theme();
  document.title = `${t("kit.title")} · Parlor`;
  render(app, frame(workshop()));
}

/**
 * The home screen is another document, so the frame's link to it is left to the browser.
 * @param {MouseEvent} click
 */
function leaveToBrowser(click) {
  if (click.target instanceof Element && click.target.closest(".brand")) click.stopPropagation();
}

async function start() {
  const texts = ["shared", "browser", "kit"].map(loadTexts);
  const info = /** @type {Info} */ (await loadJson("../../v1/info?scenes=true"));
  await Promise.all([loadStarters(info.games.map(({ kind }) => kind)), loadOwnDrawings(info), ...texts]);
  addEventListener("click", leaveToBrowser, true);
  drawWith(draw);
  update({ info });
}

start();
