/**
 * @file Draws any game from its scene, but for what the game has a drawing of its own for.
 *
 * To show a game several times on one page, or with moves that go elsewhere than to the page's room, call
 * `seatScreen(snapshot, act)` in `seat-screen.js`.
 */

import { loadModule, loadStyle, whenNeeded } from "../loading.js";
import { move } from "../net/room.js";
import { notify, state } from "../state.js";
import { h } from "../ui.js";
import { face, hand, places } from "./cards.js";
import { grid, gridSummary, stone } from "./grid.js";
import { keys, textBox } from "./keys.js";
import { choices, coins, tokens } from "./tokens.js";
import { counter, letters, line, worded } from "./words.js";

/** @type {Record<string, (part: any, position: Scene.Position) => Page.Child>} An aside is not among them: the table shows what it says. */
const ON_THE_FELT = { line, letters, grid, tokens, counter, places };
/** @type {Record<string, (part: any, position: Scene.Position) => Page.Child>} */
const IN_REACH = { hand, buttons: choices, keys, text_box: textBox };

/** The games get these in the order in which the server lists them. */
const FELTS = ["#175c47", "#25415e", "#782638", "#4a3566", "#17505c", "#5c3d1e"];
const SCRIPTS_FELT = "#2d3c66";

/** @type {Map<string, Partial<Scene.Drawing>>} */
const ownDrawings = new Map();

const script = whenNeeded(() => import("../games/script.js"));

/** The keys pressed so far of a choice whose name has several, such as d3. */
let typed = "";

/**
 * @param {Scene.Part} part
 * @returns {Scene.Choice[]}
 */
function choicesIn(part) {
  if (part.part === "grid") return part.rows.flat().flatMap((cell) => cell.choices ?? []);
  if (part.part === "hand") return part.cards.map(([, choice]) => choice);
  return "buttons" in part ? part.buttons.map(({ choice }) => choice) : [];
}

/** @type {Scene.Drawing["press"]} */
function press(key, position) {
  if (/^Arrow(Left|Right)$/.test(key) && !document.activeElement?.matches(".spot")) {
    const open = document.querySelectorAll(".spot[aria-disabled=false]");
    return /** @type {HTMLElement | undefined} */ (open[Math.floor(open.length / 2)])?.focus();
  }
  if (!/^[\p{L}\p{N}]$/u.test(key)) return;
  const choices = position.scene.parts.flatMap(choicesIn);
  const begun = (/** @type {string} */ start) => choices.some(({ name }) => name.startsWith(start));
  typed = [typed + key.toLowerCase(), key.toLowerCase()].find(begun) ?? "";
  const chosen = choices.find(({ name }) => name === typed);
  if (chosen) {
    typed = "";
    move(chosen.action, position);
  } else if (!typed && /\d/.test(key)) notify(worded(position.scene.prompt, position));
}

/**
 * A few of the things that the game is played with.
 * @type {Scene.Drawing["emblem"]}
 */
function emblem(start) {
  const first = start.scene.parts.find(({ part }) => ["tokens", "places", "grid"].includes(part));
  if (first?.part === "tokens") return coins(3);
  if (first?.part === "places")
    return [
      face({ suit: "♥", rank: 2, tone: "bad", name: null }, start),
      face({ suit: "♣", rank: 4, tone: "plain", name: null }, start),
    ];
  if (first?.part !== "grid") return null;
  const row = first.rows.findIndex((cells) => cells.some(({ piece }) => piece));
  const heap = [2, 1, 1, 2].map((seat) => stone(seat));
  if (row < 0) return h("span.stone-heap.pair", heap);
  /** @type {<Item>(all: Item[], index?: number) => Item[]} */
  const around = (all, index = 0) => all.slice(Math.max(0, index - 1)).slice(0, 4);
  const column = first.rows[row]?.findIndex(({ piece }) => piece);
  const rows = around(first.rows, row).map((cells) => around(cells, column));
  return grid({ ...first, rows, column_names: [], row_names: [], scores: [] }, start);
}

/** @type {Scene.Drawing} */
export const fromScene = {
  emblem,
  draw: (position) => position.scene.parts.map((part) => ON_THE_FELT[part.part]?.(part, position)),
  controls: (position) => position.scene.parts.map((part) => IN_REACH[part.part]?.(part, position)),
  press,
  summary(position) {
    const grids = position.scene.parts.flatMap((part) =>
      part.part === "grid" ? gridSummary(part, position) : [],
    );
    return worded({ list: [...grids, ...position.scene.summary], by: " " }, position);
  },
};

/**
 * @param {string} kind
 * @returns {Scene.Drawing}
 */
export function drawingOf(kind) {
  const own = kind === "script" ? (script()?.default ?? { draw: () => null, controls: () => null }) : null;
  return { ...fromScene, ...(own ?? ownDrawings.get(kind)) };
}

/** @param {Wire.Info} info */
export async function loadOwnDrawings({ games }) {
  const wanted = games.filter(({ kind, scene }) => scene?.own_drawing && !ownDrawings.has(kind));
  for (const { kind } of wanted) {
    const files = [loadModule(import(`../games/${kind}.js`)), loadStyle(`games/${kind}.css`)];
    ownDrawings.set(kind, (await Promise.all(files))[0].default);
  }
}

/**
 * The props that give an element a game's colour.
 * @param {string} [kind]
 */
export function feltOf(kind) {
  const index = state.info?.games.findIndex((game) => game.kind === kind) ?? -1;
  const felt = kind === "script" ? SCRIPTS_FELT : FELTS[index % FELTS.length];
  return { "data-kind": kind, vars: { felt: felt ?? "" } };
}
