/** @file Sound and vibration: the switch, and what a browser demands before it allows either. */

import { loadModule } from "../loading.js";
import { route } from "../route.js";
import { browserStorage } from "../storage.js";

/** @type {AudioContext | undefined} */
let audio;

/** A class must stay quiet, whatever its pupils have chosen for their own games. */
const setting = () => (route.inGroups ? "sound-in-groups" : "sound");

export function soundIsOn() {
  return (browserStorage.get(setting()) ?? (route.inGroups ? "off" : "on")) === "on";
}

export function switchSound() {
  browserStorage.set(setting(), soundIsOn() ? "off" : "on");
  allowSound();
  return signal("turn");
}

/** Call it on each tap and key. Only then may sound start, and an iPhone stops it whenever it sleeps. */
export function allowSound() {
  if (soundIsOn() && "AudioContext" in window) (audio ??= new AudioContext()).resume().catch(() => {});
}

/** @param {import("./signals.js").Signal} name */
export async function signal(name) {
  if (audio && soundIsOn()) (await loadModule(import("./signals.js"))).play(name, audio);
}
