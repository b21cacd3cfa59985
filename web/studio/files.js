/** @file Programs as `.py` files, to download and to upload. */

import { notify } from "../state.js";
import { t } from "../text.js";
import { h } from "../ui.js";
import { titleOf, writeDraft } from "./drafts.js";
import { titleIn } from "./header.js";
import { wellFormed } from "./sending.js";
import { botGames } from "./starters.js";

export const MOST_BYTES = 65_536;

/** @param {Studio.Program} program */
export function download(program) {
  const href = `data:text/x-python;charset=utf-8,${encodeURIComponent(wellFormed(program.source))}`;
  const name = titleOf(program).replace(/\.py$/i, "");
  const file = `${name.replace(/[^\p{L}\p{N}-]+/gu, "_").replace(/^_|_$/g, "") || "python"}.py`;
  Object.assign(document.createElement("a"), { href, download: file }).click();
}

/**
 * In any of the encodings that Notepad saves. A decoder drops the byte order mark.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const wide = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(wide ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * Gives the new draft, or says why there is none.
 * @param {File} file
 */
async function read(file) {
  /** @param {string} why */
  const refuse = (why) => notify(t(`studio.upload.${why}`, { file: file.name }), true);
  // UTF-16 with Windows's line ends takes up to four times the bytes.
  if (file.size > 4 * MOST_BYTES + 2) return refuse("too_large");
  const bytes = await file.arrayBuffer().catch(() => null);
  const source = bytes && decode(new Uint8Array(bytes)).replace(/\r\n?/g, "\n");
  if (source === null || source.includes("\0")) return refuse("not_text");
  if (new Blob([source]).size > MOST_BYTES) return refuse("too_large");
  // The kit's starters name their game, and so does a bot that was downloaded here.
  const [, named] = /^(?:# bot: |parlor\.practise\(choose, \w+, ")(\w+)/m.exec(source) ?? [];
  const bot = botGames().find((kind) => kind === named) ?? null;
  return writeDraft({ title: titleIn(source) ?? file.name.replace(/\.\w+$/, ""), source, bot });
}

/** @param {(draft: Studio.Draft) => unknown} open */
export function uploadButton(open) {
  /** @type {Page.Props["onchange"]} */
  const onchange = async ({ target }) => {
    const file = target.files?.[0];
    const draft = file && (await read(file));
    target.value = "";
    if (draft) open(draft);
  };
  return h("label.button.small.file", t("studio.upload"), h("input", { type: "file", onchange }));
}
