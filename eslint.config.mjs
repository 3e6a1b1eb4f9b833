import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  { files: ["web/page/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["web/workers/**"],
    languageOptions: { globals: { ...globals.worker, ...globals.serviceworker, ...globals.audioWorklet } },
  },
  { files: ["tools/**"], languageOptions: { globals: globals.node } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
