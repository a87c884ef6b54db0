// Run from the repository's root, so that it reaches benches/ too.
import js from "@eslint/js";
import globals from "globals";

const RUN_BY_NODE = ["browser/*.js", "browser/tests/**", "benches/**"];

export default [
  js.configs.recommended,
  {
    // shared/tables.d.ts declares the tables.
    languageOptions: { globals: { ...globals.browser, WORDS: "readonly", FACETS: "readonly", GUIDE_PARTS: "readonly" } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: RUN_BY_NODE, languageOptions: { globals: globals.node } },
];
