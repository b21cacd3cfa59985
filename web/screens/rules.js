/** @file A game's picture, its rules, and its setup in words. */

import { drawingOf, feltOf } from "../scene/drawing.js";
import { state } from "../state.js";
import { lookUp, t } from "../text.js";
import { h, icon, list, openDialog } from "../ui.js";
import { scriptOf, titleOfGame } from "./scripts.js";

/** @param {unknown} kind */
const infoOf = (kind) => state.info?.games.find((game) => game.kind === kind);

/**
 * @param {string} kind
 * @param {object} [setup]
 */
export function emblem(kind, setup) {
  const scene = infoOf(kind)?.scene;
  const sign = kind === "script" && h("span.script-icon", scriptOf(setup)?.icon ?? "🐍");
  const picture = sign || (scene && drawingOf(kind).emblem({ scene, view: null, round: "", names: [] }));
  return h("div.emblem", { ...feltOf(kind), "aria-hidden": true }, picture ?? icon("rules"));
}

/**
 * The texts for the options that differ from their defaults: `KEY.VALUE`, or `KEY.OPTION` with the value in it.
 * @param {string} key
 * @param {Wire.Setup} setup
 */
function variants(key, setup) {
  return (infoOf(setup.kind)?.options ?? []).flatMap(({ name, default: usual }) => {
    const value = setup[name] ?? usual;
    return value === usual
      ? []
      : (lookUp(`${key}.${value}`) ??
          lookUp(`${key}.${name}`, { value: typeof value === "boolean" ? "" : value }) ??
          []);
  });
}

/**
 * A room's setup, in a few words each. An option that has no effect is not in the setup, and is left blank.
 * @param {Wire.Setup} setup
 */
export function termsOf(setup) {
  const called = (/** @type {string} */ name) => lookUp(`option.${name}.${setup[name]}`) ?? setup[name] ?? "";
  const values = infoOf(setup.kind)?.options?.map(({ name }) => [name, called(name)]) ?? [];
  // A range of one number is that number.
  const always = lookUp(`terms.${setup.kind}`, Object.fromEntries(values))?.replace(/\b(\d+)–\1\b/, "$1");
  return [...(always?.split(" · ") ?? []), ...variants(`terms.${setup.kind}`, setup)];
}

/** @param {string} kind That of the round on show, whose setup the rules follow. */
export function showRules(kind) {
  const setup = state.replay?.setup ?? (state.room?.kind === kind ? state.room.setup : {});
  openDialog(() => [
    t("rules.of", { game: titleOfGame({ kind, setup }) }),
    emblem(kind, setup),
    rulesOf(kind, setup),
  ]);
}

/**
 * @param {string} kind
 * @param {Wire.Setup} setup
 * @returns {Page.Child}
 */
export function rulesOf(kind, setup) {
  if (kind === "script") {
    const [tagline, ...rules] = scriptOf(setup)?.about?.split("\n") ?? [];
    return [h("p", tagline || t("script.no_rules")), list("ol.rules", rules)];
  }
  const drawing = drawingOf(kind);
  /** @type {(line: string, index: number) => string} */
  const fitted = (line, index) => variants(`rules.${kind}.${index + 1}`, setup)[0] ?? line;
  return [
    drawing.settings?.(),
    list("ol.rules", drawing.rules?.(setup) ?? t(`rules.${kind}`).split("\n").map(fitted)),
    h("p.hint", lookUp(`${kind}.keys`) ?? t("scene.keys")),
  ];
}
