/** @file How others get in: a code to read out, a link to copy, and a QR code to scan. */

import { publicLink, root, typed } from "../route.js";
import { t } from "../text.js";
import { copyButton, each, h } from "../ui.js";

/** @param {string} url */
export function qrCode(url) {
  const src = new URL(`qr.svg?url=${encodeURIComponent(url)}`, root).href;
  return h("img.qr", { src, alt: t("invite.qr", { url }) });
}

/** The server's, as large as it fits. */
export function address() {
  const text = typed(publicLink(""));
  return h("p.address", { vars: { letters: text.length } }, text);
}

/** @param {string} code */
export function tiles(code) {
  const label = t("invite.code", { code: [...code].join(" ") });
  return h("p.tiles.centred", { role: "img", "aria-label": label }, each("span", [...code]));
}

/** @param {string} code */
export function invitation(code, path = `r/${code}`) {
  const url = publicLink(path);
  return h(
    "div.invitation.centred-stack",
    tiles(code),
    qrCode(url),
    h("p.hint", t("invite.how")),
    h(
      "div.row.wrapping.sharing",
      h("input", { id: "invite-link", readonly: true, value: url, "aria-label": t("invite.link") }),
      copyButton(url, "invite-link", t("invite.copy_yourself")),
    ),
  );
}
