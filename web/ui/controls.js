/** @file Buttons, links, forms and dialogs, alike on every screen. */

import { codeIn, go, root } from "../route.js";
import { update } from "../state.js";
import { named, t } from "../text.js";
import { h } from "./dom.js";
import { icon } from "./pictures.js";

/**
 * @param {string} classes Such as `.primary`.
 * @param {Page.Child} label
 * @param {() => unknown} onclick
 * @param {Page.Props} [props]
 */
export function button(classes, label, onclick, props) {
  return h(`button.button${classes}`, { type: "button", onclick, ...props }, label);
}

/**
 * @param {Parameters<typeof icon>[0]} picture
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Page.Props} [props]
 */
export function iconButton(picture, label, onclick, props) {
  return button(".round", icon(picture), onclick, { "aria-label": label, title: label, ...props });
}

/**
 * A link to another screen, which opens without a reload unless a new tab is asked for.
 * @param {string} classes
 * @param {string} path Relative to the server's URL.
 * @param {Page.Child} label
 * @param {Page.Props} [props]
 */
export function link(classes, path, label, props) {
  /** @param {MouseEvent} click */
  const onclick = (click) => {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    go(path);
  };
  return h(`a${classes}`, { href: new URL(path, root).href, onclick, ...props }, label);
}

/**
 * @param {string} classes
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} submit
 * @param {Page.Child[]} children
 */
export function form(classes, submit, ...children) {
  /** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const entries = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value)]);
    return submit(Object.fromEntries(entries), event.currentTarget);
  };
  return h(`form${classes}`, { key: classes, autocomplete: "off", onsubmit }, children);
}

/** Keeps a browser from correcting, checking, suggesting or saving what is typed. */
export const VERBATIM = {
  autocomplete: "off",
  autocorrect: "off",
  autocapitalize: "off",
  spellcheck: "false",
};

/**
 * @param {string} label
 * @param {Page.Props} props The input's.
 */
export function field(label, props) {
  return h("label.field.stack.tight", h("span", label), h("input", props));
}

/**
 * Asks for a code, which may come in a link or a sentence.
 * @param {string} label
 * @param {string} verb
 * @param {(code: string) => unknown} take
 * @param {Page.Props} [props]
 */
export function codeForm(label, verb, take, props) {
  const box = field(label, {
    ...VERBATIM,
    name: "code",
    autocapitalize: "characters",
    enterkeyhint: "go",
    ...props,
  });
  return form(".row.by-code", ({ code = "" }) => take(codeIn(code)), box, h("button.button.primary", verb));
}

/** For a box's `onkeydown`, where Enter or a phone's Go would send a form that is half filled in. */
export const ignoreEnter = (/** @type {KeyboardEvent} */ press) =>
  press.key === "Enter" && press.preventDefault();

/**
 * @param {string} label
 * @param {string} name
 * @param {[min: number, max: number]} range
 * @param {Page.Props} props
 */
export function numberField(label, name, [min, max], props) {
  return field(`${label} (${min}–${max})`, {
    name,
    type: "number",
    inputmode: "numeric",
    min,
    max,
    ...props,
  });
}

/**
 * @param {string} label
 * @param {Page.Props} props The checkbox's.
 */
export function tick(label, props) {
  return h("label.tick.beside", h("input", { type: "checkbox", ...props }), label);
}

/**
 * A row of radio buttons.
 * @template {string | number | boolean} Value
 * @param {string} legend
 * @param {{ name: string, values: Value[], chosen: Value, label?: (value: Value) => Page.Child }} options
 *   Without a `label`, a value is called what the catalogue has for it under `name`.
 * @param {(value: Value) => unknown} [choose]
 */
export function choice(legend, { name, values, chosen, label = (value) => named(name, value) }, choose) {
  const radios = values.map((value) => {
    const onchange = () => choose?.(value);
    const radio = h("input", {
      type: "radio",
      name,
      value: String(value),
      checked: value === chosen,
      onchange,
    });
    return h("label", { key: value }, radio, h("span", label(value)));
  });
  return h(
    "fieldset.choice",
    { key: name, name },
    h("legend", legend),
    h("div.centred.tight", { is: { wrapping: values.length > 6 } }, radios),
  );
}

/** @param {NonNullable<typeof import("../state.js").state.dialog>} dialog */
export function openDialog(dialog) {
  update({ dialog, notice: null });
}

export function closeDialog() {
  update({ dialog: null });
}

/**
 * A button in a dialog, which closes it.
 * @param {string} classes
 * @param {string} label
 * @param {() => unknown} [action]
 */
export function answer(classes, label, action) {
  return button(classes, label, () => {
    closeDialog();
    return action?.();
  });
}

/**
 * Asks before something that cannot be undone.
 * @param {string} key The prefix of four texts: `.title`, `.warning`, `.no` and `.yes`.
 * @param {() => unknown} action
 * @param {import("../text.js").Values} [values]
 */
export function askFirst(key, action, values) {
  openDialog(() => [
    t(`${key}.title`, values),
    h("p", t(`${key}.warning`, values)),
    h("div.pair", answer(".primary", t(`${key}.no`)), answer("", t(`${key}.yes`), action)),
  ]);
}

/**
 * A box for one line after another. It is emptied at once, so that what is typed next is not lost, and gets its
 * text back if that was not taken.
 * @param {string} label
 * @param {(text: string) => Promise<boolean> | boolean} take
 * @param {Page.Child} submit Its button.
 * @param {Page.Props} [props] The input's.
 */
export function lineForm(label, take, submit, props) {
  /** @param {HTMLInputElement | null} input */
  const send = async (input) => {
    const text = input?.value ?? "";
    if (!input || !text.trim()) return;
    input.value = "";
    input.focus();
    if (!(await take(text))) input.value = input.value ? `${text} ${input.value}` : text;
  };
  const box = h("input", { enterkeyhint: "send", placeholder: label, "aria-label": label, ...props });
  return form(".row", (_, sent) => send(sent.querySelector("input")), box, submit);
}

/** @param {Page.Child[]} row */
export const buttons = (...row) => h("div.buttons.wrapping", row);
