/** @file A game's picture, its rules, and its setup in words. */

import { drawingOf, feltOf } from "../scene/drawing.js";
import { state } from "../state.js";
import { gameName, lookUp, t } from "../text.js";
import { openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/pictures.js";

/** @import { Setup } from "../wire.js" */

/** @param {unknown} kind */
const infoOf = (kind) => state.info?.games.find((game) => game.kind === kind);

/** @param {string} kind */
export function emblem(kind) {
  const scene = infoOf(kind)?.scene;
  const picture = scene && drawingOf(kind).emblem({ scene, view: null, round: "", names: [] });
  return h("div.emblem", { ...feltOf(kind), "aria-hidden": true }, picture ?? icon("rules"));
}

/**
 * The texts for the options that differ from their defaults: `KEY.VALUE`, or `KEY.OPTION` with the value in it.
 * @param {string} key
 * @param {Setup} setup
 */
function variants(key, setup) {
  return (infoOf(setup.kind)?.options ?? []).flatMap(({ name, default: usual }) => {
    const value = setup[name] ?? usual;
    return value === usual ? [] : (lookUp(`${key}.${value}`) ?? lookUp(`${key}.${name}`, { value }) ?? []);
  });
}

/**
 * A room's setup, in a few words each.
 * @param {Setup} setup
 */
export function termsOf(setup) {
  const values = Object.entries(setup).map(([name, value]) => [
    name,
    lookUp(`option.${name}.${value}`) ?? value,
  ]);
  // A range of one number is that number.
  const always = lookUp(`terms.${setup.kind}`, Object.fromEntries(values))?.replace(/\b(\d+)–\1\b/, "$1");
  return [always, ...variants(`terms.${setup.kind}`, setup)];
}

/** @param {string} kind */
export function showRules(kind) {
  const drawing = drawingOf(kind);
  const setup = state.replay?.setup ?? (state.room?.kind === kind ? state.room.setup : {});
  /** @type {(line: string, index: number) => string} */
  const fitted = (line, index) => variants(`rules.${kind}.${index + 1}`, setup)[0] ?? line;
  const body = () => {
    const lines = drawing.rules?.(setup) ?? t(`rules.${kind}`).split("\n").map(fitted);
    const items = lines.map((line) => h("li", line));
    return [
      emblem(kind),
      drawing.settings?.(),
      h("ol.rules", items),
      h("p.hint", lookUp(`${kind}.keys`) ?? t("scene.keys")),
    ];
  };
  openDialog(() => t("rules.of", { game: gameName(kind) }), body);
}
