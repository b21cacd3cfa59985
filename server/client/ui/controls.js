/** @file Buttons, links, forms and dialogs, alike on every screen. */

import { go, root } from "../route.js";
import { update } from "../state.js";
import { h } from "./dom.js";
import { icon } from "./pictures.js";

/** @import { Child, Sketch } from "./dom.js" */
/** @typedef {Sketch["props"]} Props */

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
  return h("label.field", null, h("span", null, label), h("input", props));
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
    return h("label", null, radio, h("span", null, label));
  });
  // Other options make a new group: a radio button that was once clicked ignores its `checked` attribute.
  const key = `${name} ${options.length}`;
  return h("fieldset.choice", { key }, h("legend", null, legend), h("div", null, radios));
}

/**
 * @param {() => string} title
 * @param {() => Child} body
 */
export function openDialog(title, body) {
  update({ dialog: { title, body }, notice: null });
}

/** Closing it the browser's way gives the focus back to where it was. */
export function closeDialog() {
  document.querySelector("dialog")?.close();
  update({ dialog: null });
}
