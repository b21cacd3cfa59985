/** @file All that a screen is built from. */

export * from "./ui/controls.js";
export * from "./ui/copy.js";
export * from "./ui/dom.js";
export * from "./ui/focus.js";
export * from "./ui/lists.js";
export * from "./ui/pictures.js";
export * from "./ui/series.js";
