/**
 * @file Leading from another device.
 *
 * The new device shows a code, and the leader types it in on the old one. So nothing on either screen lets
 * an onlooker take the lead, and the key is in no URL.
 */

import { request, send } from "../../net/connection.js";
import { codeIn, publicLink, typed } from "../../route.js";
import { message } from "../../screens/connecting.js";
import { qrCode, tiles } from "../../screens/invitation.js";
import { notify, update } from "../../state.js";
import { parse } from "../../storage.js";
import { t } from "../../text.js";
import { VERBATIM, button, closeDialog, field, form, link, openDialog } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { enterWith } from "../entering.js";
import { savedGroup } from "../saved.js";
import { groupPath, here, titleOf } from "../state.js";
import { download, fileButton } from "./links.js";

/** @import { Group } from "../wire.js" */

const LARGEST_KEY_BYTES = 1000;

/** The code belongs to one connection. */
let asked = { connection: 0, code: "" };

export async function askForLead() {
  const { connection } = here;
  if (asked.connection === connection) return;
  asked = { connection, code: (await request("ask_lead")).code };
  update();
}

/**
 * On the new device.
 * @param {Group} group
 */
export function askingForLead(group) {
  return message(t("lead.ask.title", { title: titleOf(group) }), [
    h("p", t("lead.ask.how")),
    asked.connection === here.connection && tiles(asked.code),
    h("p.hint", t("lead.ask.lost")),
    fileButton(t("lead.key.open"), (file) => openKey(group, file)),
    link(".button", groupPath(), t("back")),
  ]);
}

/**
 * On the device that leads.
 * @param {Group} group
 */
export function showPassLead(group) {
  let passed = false;
  /** @param {Record<string, string>} values */
  const pass = async ({ code = "" }) => {
    passed = await send("pass_lead", { code: codeIn(code) });
    update();
  };
  const steps = () => {
    const url = publicLink(`g/${group.code}#lead`);
    return [
      h("p", t("lead.pass.scan")),
      h("div.centred", qrCode(url), h("code", typed(url))),
      h("p", t("lead.pass.type")),
      form(
        ".row.by-code",
        pass,
        field(t("lead.pass.code"), {
          ...VERBATIM,
          name: "code",
          required: true,
          autocapitalize: "characters",
        }),
        h("button.button.primary", t("lead.pass.confirm")),
      ),
    ];
  };
  openDialog(
    () => t("lead.pass"),
    () => (passed ? [h("p", t("lead.pass.done")), button(".primary", t("lead.done"), closeDialog)] : steps()),
  );
}

/** @param {Group} group */
export function saveKey({ code, title }) {
  const key = JSON.stringify({ group: code, token: savedGroup(code)?.token });
  download(
    ["Parlor", title, code, t("lead.key.file")],
    "json",
    new Blob([key], { type: "application/json" }),
  );
}

/**
 * @param {Group} group
 * @param {File} file
 */
async function openKey({ code }, file) {
  const key = file.size <= LARGEST_KEY_BYTES && parse(await file.text().catch(() => null));
  if (key?.group !== code || typeof key.token !== "string") return notify(t("lead.key.wrong"));
  await enterWith("resume_group", { group: code, token: key.token }, { bad_token: "wrong_spare_key" });
}
