/**
 * @file Describes elements, and brings the document in line with a description.
 *
 * Strings only ever become text nodes, so nothing that a player types can become markup. Elements that stay
 * are kept, with their focus, typed text and running transitions. The page is redrawn after every handler.
 */

import { update } from "../state.js";

/** @typedef {(event: { target: HTMLInputElement }) => unknown} Edited */
/** @typedef {{ oninput?: Edited, onchange?: Edited, mounted?: (element: HTMLElement) => unknown, [name: string]: any }} Props */
/** @typedef {{ tag: string, props: Props, children: Child[] }} Sketch */
/** @typedef {Sketch | string | number | false | null | undefined | Children} Child */
/** @typedef {{ [index: number]: Child, length: number }} Children */

/** @type {WeakMap<Node, { key: string, props: Props }>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag and its classes: `button.primary`.
 * @param {(Props | Child)[]} content Its children. Before them may come its attributes and `on…` handlers; also `key`
 *   (which element this is among its siblings), `is` (classes by whether they apply), `vars` (CSS variables) and `mounted`.
 * @returns {Sketch}
 */
export function h(selector, ...content) {
  const [tag = "div", ...classes] = selector.split(".");
  const hasProps = content[0]?.constructor === Object && !("tag" in /** @type {object} */ (content[0]));
  const { is = {}, ...rest } = /** @type {Props} */ (hasProps ? content.shift() : {});
  classes.push(...Object.keys(is).filter((name) => is[name]));
  return {
    tag,
    props: { ...rest, class: classes.join(" ") || null },
    children: /** @type {Child[]} */ (content),
  };
}

/**
 * @param {Element} parent
 * @param {Child} content
 */
export function render(parent, content) {
  /** @type {(() => void)[]} */
  const mounts = [];
  patchChildren(parent, content, mounts);
  for (const mount of mounts) mount();
}

/**
 * Without a key of its own, a child is known by its place, which a sibling that is left out does not shift.
 * @param {Child} child
 * @param {string} place
 * @returns {[string, Sketch | string][]}
 */
function keyed(child, place) {
  if (Array.isArray(child)) return child.flatMap((item, index) => keyed(item, `${place}.${index}`));
  if (!child && child !== 0) return [];
  if (typeof child !== "object") return [[place, String(child)]];
  const sketch = /** @type {Sketch} */ (child);
  return [[`${sketch.tag} ${sketch.props.key ?? place}`, sketch]];
}

/**
 * @param {Element} parent
 * @param {Child} content
 * @param {(() => void)[]} mounts
 */
function patchChildren(parent, content, mounts) {
  const wanted = new Map(keyed(content, ""));
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key;
    if (key !== undefined && wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, sketch] of wanted) {
    const node = kept.get(key) ?? create(parent, sketch, mounts);
    if (typeof sketch !== "string") {
      const element = /** @type {HTMLElement} */ (node);
      patchProps(element, drawn.get(node)?.props ?? {}, sketch.props);
      patchChildren(element, sketch.children, mounts);
    } else if (node.nodeValue !== sketch) {
      node.nodeValue = sketch;
    }
    drawn.set(node, { key, props: typeof sketch === "string" ? {} : sketch.props });
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Element} parent
 * @param {Sketch | string} sketch
 * @param {(() => void)[]} mounts
 */
function create(parent, sketch, mounts) {
  if (typeof sketch === "string") return document.createTextNode(sketch);
  const space = sketch.tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const element = document.createElementNS(space, sketch.tag);
  mounts.push(() => sketch.props.mounted?.(/** @type {HTMLElement} */ (element)));
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Props} before
 * @param {Props} after
 */
function patchProps(element, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    const value = after[name];
    if (value === before[name] || name === "key" || name === "mounted") continue;
    if (name === "vars") {
      for (const variable in value) element.style.setProperty(`--${variable}`, value[variable]);
    } else if (name.startsWith("on")) {
      Reflect.set(element, name, value && redrawing(value));
    } else if (name === "checked") {
      // A button that was once clicked ignores its `checked` attribute, so that is set as a property too.
      Reflect.set(element, name, value);
    } else if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
    }
  }
}

/** @type {(handle: (event: Event) => unknown) => (event: Event) => void} Also when what it has begun is done. */
const redrawing = (handle) => (event) => {
  Promise.resolve(handle(event)).finally(update);
  update();
};
