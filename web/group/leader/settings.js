/** @file The group's title, its switches, its key, and its end. */

import { send } from "../../net/connection.js";
import { oneLine } from "../../net/identity.js";
import { state } from "../../state.js";
import { t } from "../../text.js";
import { askFirst, button, buttons, field, form, h, section, tick } from "../../ui.js";
import { erase, signOutOthers } from "../entering.js";
import { titleOf } from "../state.js";
import { changeJob, jobChoice, jobOf } from "./job.js";
import { saveKey, showDone, showPassLead } from "./second-device.js";

/** @param {Page.Group} group */
export function settings(group) {
  const signOut = async () => (await signOutOthers()) && showDone("lead.sign_out");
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
    h(
      "div.panel",
      jobChoice(jobOf(group), (job) => changeJob(group, job)),
      h("p.hint", t("lead.job.why")),
    ),
    section(
      t("lead.devices"),
      h("p", t("lead.devices.why")),
      buttons(
        button("", t("lead.pass"), () => showPassLead(group)),
        button("", t("lead.key.save"), () => saveKey(group)),
        button("", t("lead.sign_out"), () => askFirst("lead.sign_out", signOut)),
      ),
      h("p.hint", t("lead.key.why")),
    ),
    section(
      t("lead.delete"),
      h("p", t("lead.delete.why")),
      buttons(
        button(".danger", t("lead.delete"), () => askFirst("lead.delete", erase, { title: titleOf(group) })),
      ),
    ),
  ];
}

/**
 * @param {Page.Group} group
 * @param {"locked" | "public" | "chat"} name
 */
export function groupSwitch(group, name) {
  /** @param {{ target: HTMLInputElement }} change */
  const onchange = async ({ target }) => {
    if (!(await send("set_group", { [name]: target.checked }))) target.checked = Boolean(group[name]);
  };
  return h(
    "div.switch",
    tick(t(`lead.${name}`), { checked: group[name], onchange }),
    h("p.hint", t(`lead.${name}.why`)),
  );
}
