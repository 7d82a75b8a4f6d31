// For all the JavaScript in the repository; scripts/lint runs it from the root.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: ["error", "smart"], "prefer-const": "error" },
  },
  { files: ["tests/judge/*.mjs", "tests/e2e/review*", "tests/e2e/review/*", "tests/e2e/viewer*", "bench/review.mjs", "src/review/**"], languageOptions: { globals: globals.browser } },
];
