/** @file One's own draft on the desk. */

import { oneLine } from "../net/identity.js";
import { update } from "../state.js";
import { t } from "../text.js";
import { h } from "../ui.js";
import { desk, nameBox } from "./desk.js";
import { draftOf, writeDraft } from "./drafts.js";
import { shareButton, standing } from "./sharing.js";
import { keepBoth, refusals, savingOf } from "./sync.js";

/** @param {Studio.Draft} draft */
export function writing(draft) {
  /** @param {Partial<Studio.Program>} changes */
  const change = (changes) => {
    const now = draftOf(draft.id) ?? draft;
    // Another tab has changed the text, and this one has not yet shown that.
    const crossed = "source" in changes && now.source !== draft.source;
    draft = crossed ? keepBoth({ ...draft, ...changes }) : writeDraft({ ...now, ...changes });
    update();
  };
  const saving = savingOf(draft);
  const refusal = refusals.get(draft.id);
  return desk({
    program: draft,
    typed: (source) => change({ source }),
    back: "programs",
    name: [
      nameBox(draft.title, (title) => change({ title: oneLine(title) })),
      h("p.saving", { "data-state": saving }, t(`studio.saving.${saving}`)),
    ],
    actions: shareButton(draft),
    remarks: [refusal && h("p.standing", refusal), standing(draft)],
  });
}
