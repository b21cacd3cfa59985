/** @file What the browser remembers. Where it refuses to store anything, that lasts until the next reload. */

import { root } from "./route.js";

/** Two servers may share an origin, under different paths. */
const PREFIX = `parlor${root.pathname}`;

class SafeStorage {
  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.area = area;
    /** @type {Map<string, string | null>} What the browser would not take. */
    this.unsaved = new Map();
  }

  /** @param {string} key */
  get(key) {
    try {
      return this.unsaved.get(key) ?? window[this.area].getItem(PREFIX + key);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {string | null} value Null forgets it.
   */
  set(key, value) {
    this.unsaved.delete(key);
    try {
      if (value === null) window[this.area].removeItem(PREFIX + key);
      else window[this.area].setItem(PREFIX + key, value);
    } catch {
      this.unsaved.set(key, value);
    }
  }

  /** @param {string} start */
  keys(start) {
    try {
      const keys = Object.keys(window[this.area]).filter((key) => key.startsWith(PREFIX + start));
      return keys.map((key) => key.slice(PREFIX.length));
    } catch {
      return [];
    }
  }
}

/** Shared by all tabs, and kept when they close. */
export const browserStorage = new SafeStorage("localStorage");

/** This tab's own. It survives a reload, and a duplicated tab starts with a copy. */
export const tabStorage = new SafeStorage("sessionStorage");

/**
 * @param {string | null} json
 * @returns {any} Null if it is missing or damaged.
 */
export function parse(json) {
  try {
    return JSON.parse(json ?? "null");
  } catch {
    return null;
  }
}

/**
 * Tells the browser's other tabs something. It goes by way of the storage, since `BroadcastChannel` came
 * only with Safari 15.4.
 * @param {object} message
 */
export function tellTabs(message) {
  browserStorage.set("message", JSON.stringify(message));
  browserStorage.set("message", null);
}

/**
 * @param {(message: any) => void} listener
 * @returns {() => void} Stops listening.
 */
export function listenToTabs(listener) {
  /** @param {StorageEvent} change */
  const read = ({ key, newValue }) =>
    key === `${PREFIX}message` && newValue && listener(parse(newValue) ?? {});
  addEventListener("storage", read);
  return () => removeEventListener("storage", read);
}
