/** @file Saves a text as a file on the player's device. */

/** @type {Record<string, string>} By a file's extension. Some browsers would add `.txt` to plain text. */
const MEDIA_TYPES = { csv: "text/csv", json: "application/json" };

/**
 * @param {unknown[]} nameParts
 * @param {"csv" | "json" | "trf" | "pgn"} extension
 * @param {string} text
 */
export function download(nameParts, extension, text) {
  const name = nameParts
    .join(" ")
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join("-");
  const type = MEDIA_TYPES[extension] ?? "application/octet-stream";
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: `${name}.${extension}` }).click();
  // Safari reads it only after it has asked where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
