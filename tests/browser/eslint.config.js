/** @file Lint rules for the page, its tests and the peers. ESLint runs in the workspace's root, to reach them. */

import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["web/studio/vendor/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error" } },
  {
    files: ["web/**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      // The syntax of 2022 and before that Safari 15 lacks. specs/source.spec.js looks for missing interfaces.
      "no-restricted-syntax": [
        "error",
        "StaticBlock",
        "Literal[regex.pattern=/\\(\\?<[=!]/]",
        "AwaitExpression:not(:function *)",
      ],
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "Names and chat must stay text." })),
      ],
    },
  },
  {
    files: ["tests/browser/**/*.js", "tools/load/peers/**/*js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    // Playwright reads a fixture's needs from its first parameter, which must be a pattern even if empty.
    rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] },
  },
];
