/** @file How others get in: a code to read out, a link to copy, and a QR code to scan. */

import { publicLink, root } from "../route.js";
import { notify, update } from "../state.js";
import { t } from "../text.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/pictures.js";

let copied = false;

/** @param {string} url */
export function qrCode(url) {
  const src = new URL(`qr.svg?url=${encodeURIComponent(url)}`, root).href;
  return h("img.qr", { src, alt: t("invite.qr", { url }) });
}

/** @param {string} code */
export function tiles(code) {
  return h(
    "p.tiles",
    { role: "img", "aria-label": t("invite.code", { code: [...code].join(" ") }) },
    [...code].map((letter) => h("span", null, letter)),
  );
}

/** @param {string} code */
export function invitation(code, path = `r/${code}`) {
  const url = publicLink(path);
  return h(
    "div.invitation",
    null,
    tiles(code),
    qrCode(url),
    h("p.hint", null, t("invite.how")),
    h(
      "div.row",
      null,
      h("input", { id: "invite-link", readonly: true, value: url, "aria-label": t("invite.link") }),
      button("", [icon(copied ? "check" : "copy"), t(copied ? "invite.copied" : "invite.copy")], copy, {
        "aria-live": "polite",
      }),
    ),
  );
}

async function copy() {
  const link = /** @type {HTMLInputElement} */ (document.getElementById("invite-link"));
  try {
    await navigator.clipboard.writeText(link.value);
  } catch {
    // A page on plain http:// has no `navigator.clipboard`.
    link.focus();
    link.setSelectionRange(0, link.value.length);
    if (!document.execCommand("copy")) return notify(t("invite.copy_yourself"));
  }
  copied = true;
  update();
  setTimeout(() => {
    copied = false;
    update();
  }, 2500);
}
