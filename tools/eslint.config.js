import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const product = {
  files: ["**/*.{ts,tsx}"],
  extends: [typescript.configs.strictTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    eqeqeq: ["error", "always", { null: "ignore" }],
    "no-restricted-properties": [
      "error",
      ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
        property,
        message: "A record's text must stay text.",
      })),
    ],
    "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    "@typescript-eslint/no-namespace": ["error", { allowDeclarations: true }],
    "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
  },
};

const standInSites = {
  files: ["tests/**/*.js"],
  extends: [typescript.configs.strict],
  rules: { eqeqeq: "error" },
};

export default defineConfig(product, standInSites);
