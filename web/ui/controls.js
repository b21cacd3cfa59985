/** @file Buttons, links, forms and dialogs, alike on every screen. */

import { go, root } from "../route.js";
import { update } from "../state.js";
import { named, t } from "../text.js";
import { h } from "./dom.js";
import { icon } from "./pictures.js";

/** @import { Child, Props } from "./dom.js" */

/**
 * @param {string} classes Such as `.primary`.
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export function button(classes, label, onclick, props) {
  return h(`button.button${classes}`, { type: "button", onclick, ...props }, label);
}

/**
 * @param {Parameters<typeof icon>[0]} picture
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export function iconButton(picture, label, onclick, props) {
  return button(".round", icon(picture), onclick, { "aria-label": label, title: label, ...props });
}

/**
 * A link to another screen, which opens without a reload unless a new tab is asked for.
 * @param {string} classes
 * @param {string} path Relative to the server's URL.
 * @param {Child} label
 * @param {Props} [props]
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
 * @param {Child[]} children
 */
export function form(classes, submit, ...children) {
  /** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const entries = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value)]);
    submit(Object.fromEntries(entries), event.currentTarget);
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
 * @param {Props} props The input's.
 */
export function field(label, props) {
  return h("label.field", h("span", label), h("input", props));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {[min: number, max: number]} range
 * @param {Props} props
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
 * @param {Props} props The checkbox's.
 */
export function tick(label, props) {
  return h("label.tick", h("input", { type: "checkbox", ...props }), label);
}

/**
 * Whole numbers, as options for `choice`.
 * @param {number} first
 * @param {number} last
 * @returns {[number, string][]}
 */
export function numbers(first, last) {
  return Array.from({ length: last - first + 1 }, (_, index) => [first + index, String(first + index)]);
}

/**
 * Values with their names in the catalogue, as options for `choice`.
 * @type {<Value>(prefix: string, values: Value[]) => [Value, string][]}
 */
export const labelled = (prefix, values) => values.map((value) => [value, named(prefix, value)]);

/**
 * A row of radio buttons.
 * @template {string | number} Value
 * @param {string} legend
 * @param {string} name
 * @param {[Value, string][]} options
 * @param {Value} chosen
 * @param {(value: Value) => void} [choose]
 */
export function choice(legend, name, options, chosen, choose) {
  const radios = options.map(([value, label]) => {
    const onchange = () => choose?.(value);
    const radio = h("input", { type: "radio", name, value, checked: value === chosen, onchange });
    return h("label", { key: value }, radio, h("span", label));
  });
  return h("fieldset.choice", { key: name }, h("legend", legend), h("div", radios));
}

/**
 * @param {() => string} title
 * @param {() => Child} body
 */
export function openDialog(title, body) {
  update({ dialog: { title, body }, notice: null });
}

export function closeDialog() {
  update({ dialog: null });
}

/**
 * Asks before something that cannot be undone.
 * @param {string} key The prefix of four texts: `.title`, `.warning`, `.no` and `.yes`.
 * @param {() => unknown} action
 * @param {import("../text.js").Values} [values]
 */
export function askFirst(key, action, values) {
  const yes = () => {
    closeDialog();
    action();
  };
  openDialog(
    () => t(`${key}.title`, values),
    () => [
      h("p", t(`${key}.warning`, values)),
      h("div.pair", button(".primary", t(`${key}.no`), closeDialog), button("", t(`${key}.yes`), yes)),
    ],
  );
}

/**
 * Empties a field at once, so that what is typed next is not lost, and puts the text back if it was not taken.
 * @param {HTMLFormElement} sent A form with one field.
 * @param {(text: string) => Promise<boolean> | boolean} take
 */
export async function takeText(sent, take) {
  const input = sent.querySelector("input");
  const text = input?.value ?? "";
  if (!input || !text.trim()) return;
  input.value = "";
  input.focus();
  if (!(await take(text))) input.value = input.value ? `${text} ${input.value}` : text;
}
