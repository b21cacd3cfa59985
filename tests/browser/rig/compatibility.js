/**
 * @file Finds what the page uses and its oldest browsers lack, by MDN's compatibility data.
 *
 * The type checker says which interface each property belongs to, so that `list.at` is found as well as
 * `BroadcastChannel`. ESLint holds the syntax.
 */

import { createRequire } from "node:module";

import { parse, walk } from "css-tree";
import ts from "typescript";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** `index.html` names the same versions. */
export const OLDEST = { safari: 15, safari_ios: 15, chrome: 104, firefox: 90 };

/** @returns {string[]} The browsers that lack a feature. One that MDN does not list is taken to be old. */
function lacking(feature) {
  const support = feature?.__compat?.support ?? {};
  return Object.keys(OLDEST).filter((browser) => {
    const entries = [support[browser] ?? { version_added: "1" }].flat();
    const plain = entries.filter(({ prefix, alternative_name: other, flags }) => !(prefix || other || flags));
    return !plain.some(
      ({ version_added: added }) => parseFloat(`${added}`.replace("≤", "")) <= OLDEST[browser],
    );
  });
}

/**
 * @param {string[]} paths
 * @returns {string[]} Such as `Array.at`.
 */
export function tooNewInScripts(paths) {
  const options = { allowJs: true, target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.ESNext, types: [] };
  const program = ts.createProgram(paths, options);
  const checker = program.getTypeChecker();
  const found = new Set();
  const visit = (node) => {
    const declarations = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node)?.declarations : undefined;
    const builtIn = declarations?.find((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));
    if (builtIn) {
      const receiver =
        ts.isPropertyAccessExpression(node.parent) && node.parent.name === node && node.parent.expression;
      const types = receiver
        ? [builtIn.parent.name?.text, receiver.getText(), checker.getTypeAtLocation(receiver).symbol?.name]
        : [];
      const owner = types
        .filter(Boolean)
        .map(inData)
        .find((name) => member(name, node.text));
      const feature = receiver
        ? member(owner, node.text)
        : (topLevel(node.text) ?? member("Window", node.text));
      if (lacking(feature).length) found.add(owner ? `${owner}.${node.text}` : node.text);
    }
    ts.forEachChild(node, visit);
  };
  for (const path of paths) visit(program.getSourceFile(path));
  return [...found].sort();
}

/** TypeScript has `ReadonlyArray` and `ArrayConstructor` where MDN has `Array`. */
const inData = (name) => name.replace(/^Readonly|Constructor$/, "");
const topLevel = (name) => data.api[name] ?? data.javascript.builtins[name];
const member = (owner, name) => topLevel(owner)?.[name] ?? topLevel(owner)?.[`${name}_static`];

/** Units that MDN files under the name of their kind. */
const UNITS = [
  [/^[sld]v/, "viewport_percentage_units_small"],
  [/^cq/, "container_query_length_units"],
];

/**
 * A declaration that follows one of the same property has a fallback, and does not count.
 * @param {string} css
 * @returns {string[]} Such as `:has` or `overflow: clip`.
 */
export function tooNewInStyles(css) {
  const { properties, selectors, types, "at-rules": atRules } = data.css;
  const found = new Set();
  const check = (name, feature) => lacking(feature).length && found.add(name);
  walk(parse(css), function (node, item) {
    const { type, name, property, unit } = node;
    if (type === "Declaration" && item?.prev?.data.property === property) return walk.skip;
    if (type === "Declaration") check(property, properties[property]);
    if (type === "Atrule") check(`@${name}`, atRules[name]);
    if (type === "Function") check(`${name}()`, types[name] ?? types.color[name] ?? types.gradient[name]);
    if (type.startsWith("Pseudo")) check(`:${name}`, selectors[name]);
    if (type === "NestingSelector" || (type === "Rule" && this.rule)) check("nesting", selectors.nesting);
    if (type === "FeatureRange") check("@media range", atRules.media.range_syntax);
    if (type === "Dimension")
      check(unit, types.length[UNITS.find(([start]) => start.test(unit))?.[1] ?? unit]);
    if (type === "Identifier" && this.declaration)
      check(`${this.declaration.property}: ${name}`, properties[this.declaration.property]?.[name]);
  });
  return [...found].sort();
}
