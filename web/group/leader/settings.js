/** @file The group's title, its switches, its key, and its end. */

import { send } from "../../net/connection.js";
import { oneLine } from "../../net/identity.js";
import { state, update } from "../../state.js";
import { t } from "../../text.js";
import { askFirst, button, closeDialog, field, form, openDialog, tick } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { erase, signOutOthers } from "../entering.js";
import { section } from "../../ui/lists.js";
import { titleOf } from "../state.js";
import { saveKey, showPassLead } from "./second-device.js";

/** @import { Group } from "../wire.js" */

/** @param {Group} group */
export function settings(group) {
  return [
    section(
      t("lead.tab.settings"),
      form(
        ".row",
        ({ title = "" }) => send("set_group", { title: oneLine(title).trim() }),
        field(t("lead.title"), { name: "title", maxlength: 60, value: group.title }),
        h("button.button", t("lead.rename")),
      ),
      groupSwitch(group, "locked"),
      groupSwitch(group, "public"),
      state.info?.chat && groupSwitch(group, "chat"),
    ),
    section(
      t("lead.devices"),
      h("p", t("lead.devices.why")),
      h(
        "div.buttons",
        button("", t("lead.pass"), () => showPassLead(group)),
        button("", t("lead.key.save"), () => saveKey(group)),
        button("", t("lead.sign_out"), () => askFirst("lead.sign_out", signOut)),
      ),
      h("p.hint", t("lead.key.why")),
    ),
    section(
      t("lead.delete"),
      h("p", t("lead.delete.why")),
      h(
        "div.buttons",
        button(".danger", t("lead.delete"), () => askFirst("lead.delete", erase, { title: titleOf(group) })),
      ),
    ),
  ];
}

async function signOut() {
  if (!(await signOutOthers())) return;
  openDialog(
    () => t("lead.sign_out"),
    () => [h("p", t("lead.sign_out.done")), button(".primary", t("lead.done"), closeDialog)],
  );
}

/**
 * @param {Group} group
 * @param {"locked" | "public" | "chat"} name
 */
export function groupSwitch(group, name) {
  /** @param {{ target: HTMLInputElement }} change */
  const onchange = async ({ target }) => {
    if (!(await send("set_group", { [name]: target.checked }))) target.checked = group[name];
    update();
  };
  return h(
    "div.switch",
    tick(t(`lead.${name}`), { checked: group[name], onchange }),
    h("p.hint", t(`lead.${name}.why`)),
  );
}
