/** @file The groups that this browser leads or is a member of. All its tabs share them. */

import { state } from "../state.js";
import { browserStorage, parse } from "../storage.js";

const DAY_MS = 24 * 3600 * 1000;

/** For how long the home page offers a member's group. A leader's is offered for good. */
const MEMBER_DAYS = 14;

/** @param {string} code */
export function savedGroup(code) {
  /** @type {Page.SavedGroup | null} */
  const saved = parse(browserStorage.get(`group:${code}`));
  return saved?.server === state.info?.server ? saved : null;
}

/** Those worth offering, the latest first. The link to an older one still brings its member back. */
export function recentGroups() {
  return browserStorage
    .keys("group:")
    .flatMap((key) => savedGroup(key.slice("group:".length)) ?? [])
    .filter(({ seen, leader }) => leader || Date.now() - seen < MEMBER_DAYS * DAY_MS)
    .sort((a, b) => b.seen - a.seen);
}

/** @param {Omit<Page.SavedGroup, "server" | "seen">} group */
export function saveGroup(group) {
  const saved = { job: savedGroup(group.code)?.job, ...group, server: state.info?.server, seen: Date.now() };
  browserStorage.set(`group:${group.code}`, JSON.stringify(saved));
}

/**
 * @param {string} code
 * @param {string} token It is void. Another tab may have saved a newer one, which stays.
 */
export function forgetGroup(code, token) {
  if (savedGroup(code)?.token === token) browserStorage.set(`group:${code}`, null);
}
