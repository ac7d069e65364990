// For all of the project's JavaScript and TypeScript. Run from the root, as .ci/lint-js does.
import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["target/", ".ci/generated/", "sdk/typescript/dist/", "sdk/typescript/src/gen/", "**/.venv/"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { files: ["web/types.d.ts"], rules: { "@typescript-eslint/no-explicit-any": "off" } },
  // tsc finds undefined names, and knows each platform's globals.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
];
