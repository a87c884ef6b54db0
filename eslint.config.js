import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "public", "fuzz", "tests/fixtures"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    // Browser scripts share one scope, so it is tsc that sees which names exist.
    files: ["themes/**/*.js", "src/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  { files: ["tests/**/*.js", "benches/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
