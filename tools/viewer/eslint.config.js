// `npm run lint` runs this from the repository's root, so that it reaches tests/viewer too.
import { fileURLToPath } from "node:url";
import js from "@eslint/js";
import typescript from "typescript-eslint";

const parsesMarkup = "Users' text must stay text: use textContent, or element() of dom.ts.";

export default [
    { ignores: ["**/node_modules", "**/eslint.config.js"] },
    js.configs.recommended,
    ...typescript.configs.recommendedTypeChecked,
    {
        languageOptions: {
            parserOptions: { project: "tsconfig.json", tsconfigRootDir: fileURLToPath(new URL(".", import.meta.url)) },
        },
        rules: {
            "no-undef": "off", // The type check does this, and knows the browser's and Node's globals.
            eqeqeq: "error",
            "max-len": ["error", 120],
            "no-restricted-properties": [
                "error",
                ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
                    property,
                    message: parsesMarkup,
                })),
            ],
        },
    },
    { files: ["**/*.ts"], rules: { "@typescript-eslint/explicit-module-boundary-types": "error" } },
];
