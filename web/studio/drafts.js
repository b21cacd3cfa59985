/** @file One's own programs, in the browser's storage. Every change goes there at once, and all tabs share them. */

import { browserStorage, parse } from "../storage.js";
import { t } from "../text.js";
import { place } from "./place.js";

export const LONGEST_TITLE = 60;

/** @param {string} title */
export const shortened = (title, most = LONGEST_TITLE) => [...title].slice(0, most).join("");

/** @param {{ title: string }} program */
export const titleOf = ({ title }) => title.trim() || t("studio.untitled");

/** @param {{ title: string }} program */
export const copysTitle = (program) => t("studio.copy_of", { title: shortened(titleOf(program), 50) });

const freshId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");

/** @type {(key: string, value: object | null) => void} */
export const store = (key, value) => browserStorage.set(place.prefix + key, value && JSON.stringify(value));

/** @param {string} key */
export const stored = (key, prefix = place.prefix) => parse(browserStorage.get(prefix + key));

/** @type {(id: string, prefix?: string) => Studio.Draft | null} */
export function draftOf(id, prefix) {
  const draft = stored(`draft:${id}`, prefix);
  return typeof draft?.source === "string" && typeof draft.title === "string" ? draft : null;
}

/** The newest first. */
export function allDrafts(prefix = place.prefix) {
  const start = `${prefix}draft:`;
  const keys = new Set([...browserStorage.keys(start), ...browserStorage.unsaved.keys()]);
  return [...keys]
    .flatMap((key) => (key.startsWith(start) && draftOf(key.slice(start.length), prefix)) || [])
    .sort((a, b) => b.at - a.at);
}

/**
 * It has a key of its own, so that a tab which sends a draft never writes over what another is typing.
 * @type {(id: string) => Studio.Sent}
 */
export const sentOf = (id) => stored(`sent:${id}`) ?? { known: [] };

/** @param {Studio.Draft} draft */
export const isSent = ({ id, revision }) => sentOf(id).saved === revision;

/** @param {Studio.Draft} draft Whether the browser has taken it, which a full or private one may not. */
export const isStored = ({ id }) => !browserStorage.unsaved.has(`${place.prefix}draft:${id}`);

/**
 * Stores a new revision, or without an `id` a new draft.
 * @param {Omit<Studio.Program, "id"> & { id?: string }} program
 */
export function writeDraft({ id = freshId(), title, source, bot }) {
  const draft = { id, title: shortened(title), source, bot, revision: freshId(), at: Date.now() };
  store(`draft:${id}`, draft);
  dispatchEvent(new Event("drafted"));
  return draft;
}

/** @param {string} id */
export function forgetDraft(id, prefix = place.prefix) {
  for (const part of ["draft", "sent"]) browserStorage.set(`${prefix}${part}:${id}`, null);
}
