/** @file Sends a request with a source, which may be longer than one message. */

import { reconnect, request } from "../net/connection.js";
import { refusedAs } from "../net/refusal.js";

/** Of 16 KiB, this leaves room for a request's other fields. */
const PART_BYTES = 12_000;

/** @type {(text: string) => string[]} */
function partsOf(text) {
  if (new Blob([JSON.stringify(text)]).size <= PART_BYTES) return [text];
  const signs = [...text];
  const half = signs.length >> 1;
  return [signs.slice(0, half), signs.slice(half)].flatMap((some) => partsOf(some.join("")));
}

/**
 * Half of an emoji, which some keyboards leave behind, is no text to the server.
 * @param {string} text
 */
export const wellFormed = (text) => text.replace(/\p{Cs}/gu, "\ufffd");

/** @type {(ask: Studio.Ask, type: string, source: string, fields: Wire.Fields) => Promise<any>} */
export async function inParts(ask, type, source, fields) {
  const parts = partsOf(wellFormed(source));
  const last = parts.pop();
  for (const text of parts) await ask("source_part", { text });
  return ask(type, { ...fields, source: last });
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * On the page's own connection, where the parts of two sources must not mix.
 * @type {(type: string, source: string, fields: Wire.Fields) => Promise<any>}
 */
export function sendSource(type, source, fields) {
  const reply = queue.then(() => inParts(request, type, source, fields));
  // After this refusal the server may be left with parts, which it would put before the next source.
  queue = reply.catch((error) => refusedAs(error, "rate_limited") && reconnect());
  return reply;
}
