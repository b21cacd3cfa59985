/** @file Word lists on their way: read by the server, sent to the group, or left in the browser by an earlier version. */

import { request } from "../../net/connection.js";
import { Refusal } from "../../net/refusal.js";
import { root } from "../../route.js";
import { browserStorage, parse } from "../../storage.js";
import { lookUp, t } from "../../text.js";

/** @typedef {{ name: string, saved: number, entries: Wire.Entry[] }} Remembered */

export const MOST_WORDS = 2000;
const LARGEST_FILE_BYTES = 4 << 20;

/** A message may have 16 KiB. */
const PART_BYTES = 15_000;

/**
 * Throws a `Refusal` if it is no list at all.
 * @param {Blob} source
 * @param {Record<string, string>} choices How to read it, where the server's guess was wrong.
 * @param {"words" | "names"} [kind] A class list has `names` in place of `entries`.
 * @returns {Promise<Wire.ReadList & { names: string[] }>}
 */
export async function readList(source, choices, kind = "words") {
  /** @param {string} cause */
  const refusal = (cause) =>
    new Refusal({
      code: "unreadable_list",
      message: lookUp(`lead.unreadable.${cause}`) ?? t("lead.unreadable.other"),
    });
  if (source.size > LARGEST_FILE_BYTES) throw refusal("too_large");
  // A folder can be dropped, but not read.
  const body = await source.arrayBuffer().catch(() => Promise.reject(refusal("not_a_list")));
  const query = new URLSearchParams(choices);
  const url = new URL(kind === "words" ? `v1/words?for=quiz&${query}` : `v1/names?${query}`, root);
  const response = await fetch(url, { method: "POST", body }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (!reply) throw new Refusal({ code: "offline" });
  if (!response?.ok) throw refusal(reply.cause);
  return reply;
}

/** @param {string} title A list that was set without one has the empty title. */
export const listName = (title) => title || t("lead.lists.untitled");

/** @param {string} list Its title. */
export async function fetchList(list) {
  return (await request("get_words", { list })).words;
}

/**
 * Replaces one of the group's lists. If an entry is refused, the refusal's `index` counts from the list's start.
 * @param {string} list Its title.
 * @param {Wire.Entry[]} entries
 */
export async function sendList(list, entries) {
  const before = firstPart(entries).length < entries.length && (await fetchList(list));
  try {
    await sendParts(list, entries);
  } catch (error) {
    // The parts that were taken must not stay in the place of a whole list.
    if (before) await sendParts(list, before).catch(() => {});
    throw error;
  }
}

/**
 * @param {string} list
 * @param {Wire.Entry[]} entries
 */
async function sendParts(list, entries) {
  let start = 0;
  do {
    const words = firstPart(entries.slice(start));
    try {
      await request("set_words", { list, words, append: start > 0 });
    } catch (error) {
      if (error instanceof Refusal && typeof error.details.index === "number") error.details.index += start;
      throw error;
    }
    start += words.length;
  } while (start < entries.length);
}

/** @param {Wire.Entry[]} entries */
function firstPart(entries) {
  let bytes = 0;
  const encoder = new TextEncoder();
  const end = entries.findIndex(
    (entry) => (bytes += encoder.encode(JSON.stringify(entry)).length + 1) > PART_BYTES,
  );
  return end < 0 ? entries : entries.slice(0, Math.max(end, 1));
}

/** @returns {Remembered[]} The newest first. */
export function rememberedLists() {
  return parse(browserStorage.get("word-lists")) ?? [];
}

/** @param {Remembered} list */
export function forgetList({ saved }) {
  browserStorage.set("word-lists", JSON.stringify(rememberedLists().filter((list) => list.saved !== saved)));
}
