/** @file Light or dark: as the device has it, until the player switches. */

import { update } from "../state.js";
import { browserStorage } from "../storage.js";

const night = matchMedia("(prefers-color-scheme: dark)");
night.addEventListener("change", () => update());

const devicesTheme = () => (night.matches ? "dark" : "light");

export function theme() {
  return browserStorage.get("theme") ?? devicesTheme();
}

/** Switching back to what the device has follows the device again. */
export function switchTheme() {
  const other = theme() === "dark" ? "light" : "dark";
  browserStorage.set("theme", other === devicesTheme() ? null : other);
}
