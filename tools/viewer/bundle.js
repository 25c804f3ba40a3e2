// Usage: node bundle.js OUT.cpp
// Bundles the page with its styles, its code and three.js, and writes it as the C++ function `viewer_template`.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

/** @param {string} relative @returns {string} */
function pathOf(relative) {
    return fileURLToPath(new URL(relative, import.meta.url));
}

/** @param {string} entry @returns {string} */
function bundled(entry) {
    const built = buildSync({
        entryPoints: [pathOf(entry)],
        bundle: true,
        minify: true,
        target: ["es2022"],
        legalComments: "inline",
        write: false,
    });
    return built.outputFiles.map((file) => file.text).join("");
}

const [output] = process.argv.slice(2);
if (output === undefined) throw new Error("usage: node bundle.js OUT.cpp");

const page = readFileSync(pathOf("src/page.html"), "utf8")
    .replace("{{licence}}", () => readFileSync(pathOf("node_modules/three/LICENSE"), "utf8").trim())
    .replace("/*{{style}}*/", () => bundled("src/page.css"))
    .replace("/*{{script}}*/", () => bundled("src/main.ts"));

// Numbers, because MSVC limits the length of a string literal.
const bytes = Buffer.from(page).join(",").replace(/(?:\d+,){32}/g, "$&\n");
writeFileSync(
    output,
    `// Made by tools/viewer/bundle.js.
#include "tools/scene/page.hpp"

std::string_view datscope::tools::viewer_template() {
    static const unsigned char page[] = {
${bytes}};
    return {reinterpret_cast<const char*>(page), sizeof page};
}
`,
);
