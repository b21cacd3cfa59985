/**
 * @file Leading from another device.
 *
 * The new device shows a code, and the leader types it in on the old one. So nothing on either screen lets
 * an onlooker take the lead, and the key is in no URL.
 */

import { request, send } from "../../net/connection.js";
import { publicLink, typed } from "../../route.js";
import { message } from "../../screens/connecting.js";
import { qrCode, tiles } from "../../screens/invitation.js";
import { notify, state } from "../../state.js";
import { parse } from "../../storage.js";
import { t } from "../../text.js";
import { answer, codeForm, h, link, openDialog } from "../../ui.js";
import { enterWith } from "../entering.js";
import { fetched } from "../kept.js";
import { savedGroup } from "../saved.js";
import { groupPath, here, titleOf } from "../state.js";
import { download, fileButton } from "./links.js";

const LARGEST_KEY_BYTES = 1000;

/** The code belongs to one connection. */
export const leadCode = fetched(
  () => request("ask_lead"),
  () => here.connection,
);

/**
 * On the new device.
 * @param {Page.Group} group
 */
export function askingForLead(group) {
  return message(t("lead.ask.title", { title: titleOf(group) }), [
    h("p", t("lead.ask.how")),
    leadCode.value() && tiles(leadCode.value().code),
    h("p.hint", t("lead.ask.lost")),
    fileButton(t("lead.key.open"), (file) => openKey(group, file)),
    link(".button", groupPath(), t("back")),
  ]);
}

/**
 * On the device that leads.
 * @param {Page.Group} group
 */
export function showPassLead(group) {
  /** @param {string} code */
  const pass = async (code) => (await send("pass_lead", { code })) && state.dialog && showDone("lead.pass");
  const url = () => publicLink(`g/${group.code}#lead`);
  openDialog(() => [
    t("lead.pass"),
    h("p", t("lead.pass.scan")),
    h("div.centred-stack", qrCode(url()), h("code", typed(url()))),
    h("p", t("lead.pass.type")),
    codeForm(t("lead.pass.code"), t("lead.pass.confirm"), pass, { required: true }),
  ]);
}

/** @param {Page.Group} group */
export function saveKey({ code, title }) {
  const key = JSON.stringify({ group: code, token: savedGroup(code)?.token });
  download(["Parlor", title, code, t("lead.key.file")], "json", key);
}

/**
 * @param {Page.Group} group
 * @param {File} file
 */
async function openKey({ code }, file) {
  const key = file.size <= LARGEST_KEY_BYTES && parse(await file.text().catch(() => null));
  if (key?.group !== code || typeof key.token !== "string") return notify(t("lead.key.wrong"));
  await enterWith("resume_group", { group: code, token: key.token }, { bad_token: "wrong_spare_key" });
}

/** @param {string} key The text of what was asked for. */
export function showDone(key) {
  openDialog(() => [t(key), h("p", t(`${key}.done`)), answer(".primary", t("lead.done"))]);
}
