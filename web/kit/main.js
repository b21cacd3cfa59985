/** @file Starts the page at /kit. It needs no connection: only the server's address, and the starters. */

import { loadJson } from "../loading.js";
import { loadOwnDrawings } from "../scene/drawing.js";
import { showFramed } from "../screens/frame.js";
import { drawWith, update } from "../state.js";
import { loadTexts } from "../text.js";
import { loadStarters } from "./starter.js";
import { workshop } from "./workshop.js";

/**
 * The home screen is another document, so the frame's link to it is left to the browser.
 * @param {MouseEvent} click
 */
function leaveToBrowser(click) {
  if (click.target instanceof Element && click.target.closest(".brand")) click.stopPropagation();
}

async function start() {
  const texts = ["shared", "browser", "kit"].map(loadTexts);
  const info = /** @type {Wire.Info} */ (await loadJson("../../v1/info?scenes=true"));
  await Promise.all([loadStarters(info.games.map(({ kind }) => kind)), loadOwnDrawings(info), ...texts]);
  addEventListener("click", leaveToBrowser, true);
  drawWith(() => showFramed(workshop()));
  update({ info });
}

start();
