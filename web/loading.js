/** @file Fetches the page's own files when they are needed. Each promise waits until its file is there. */

import { update } from "./state.js";

/** @type {() => Promise<never>} */
const reload = () => new Promise(() => dispatchEvent(new Event("loadfailed")));

/**
 * A module that needs styles or texts exports them as `ready`, and that is awaited too.
 * @template {object} Module
 * @param {Promise<Module>} loading What `import()` gave.
 */
export async function loadModule(loading) {
  const loaded = await loading.catch((error) => {
    console.warn(error);
    return reload();
  });
  if ("ready" in loaded) await loaded.ready;
  return loaded;
}

/**
 * @template {object} Module
 * @param {() => Promise<Module>} load
 * @returns {() => Module | undefined} Its first call fetches the module, and the page is redrawn when that is there.
 */
export function whenNeeded(load) {
  /** @type {Module | undefined} */
  let loaded;
  /** @type {Promise<void> | undefined} */
  let loading;
  return () => {
    loading ??= loadModule(load()).then((module) => {
      loaded = module;
      update();
    });
    return loaded;
  };
}

/** @param {string} path Relative to this folder. */
export function loadStyle(path) {
  return new Promise((onload) => {
    const href = new URL(path, import.meta.url).href;
    // If it fails to come, `reload.js` sees that.
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload }));
  });
}

/**
 * @param {string} path Relative to this folder.
 * @returns {Promise<object>}
 */
export async function loadJson(path) {
  for (let pause = 250; ; pause = Math.min(2 * pause, 4000)) {
    const response = await fetchInTime(new URL(path, import.meta.url));
    // The server was upgraded, and has the file under another name now.
    if (response?.status === 404) return reload();
    const content = response?.ok && (await response.json().catch(() => null));
    if (content) return content;
    await sleep(pause);
  }
}

/**
 * Gives null if there is no answer within a few seconds.
 * @param {URL | string} url
 * @param {RequestInit} [options]
 */
export function fetchInTime(url, options) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 8000);
  return fetch(url, { ...options, signal: patience.signal }).catch(() => null);
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
