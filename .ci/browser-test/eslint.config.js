import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  // The page joins these files into one script, so they share their top-level names.
  { files: ["generator/**"], languageOptions: { sourceType: "script" } },
  { files: [".ci/**"], languageOptions: { globals: globals.node } },
];
