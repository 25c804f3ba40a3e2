// Runs the built tools for the tests in this folder. DATSCOPE_BIN names the folder that holds them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const bin = resolve(process.env.DATSCOPE_BIN ?? join(root, "build/bin"));
const folder = mkdtempSync(join(tmpdir(), "datscope-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Ends the program. @param {string} what @returns {never} */
export function skipForLackOf(what) {
    console.log(process.env.CI ? `CI is set, and this test needs ${what}` : `Skipped for lack of ${what}`);
    process.exit(process.env.CI ? 1 : 0);
}

/** A module of one of the viewer's npm packages. @param {string} entry @returns {Promise<unknown>} */
export function load(entry) {
    const path = join(root, "tools/viewer/node_modules", entry);
    if (!existsSync(path)) skipForLackOf("the npm packages: run npm ci --prefix tools/viewer");
    return import(pathToFileURL(path).href);
}

/**
 * Runs a tool on the sample world in a temporary folder.
 * @param {string} name of the file that it is to write there
 * @param {string[]} command
 * @param {number} status
 * @returns {{ path: string, complaints: string }}
 */
export function writeScene(name, [tool = "", ...rest], status = 0) {
    const sample = rest.includes("--dats") ? [] : ["--demo"];
    const done = spawnSync(join(bin, tool), [...rest, ...sample, "-o", name], { cwd: folder, encoding: "utf8" });
    assert.equal(done.status, status, done.stderr);
    return { path: join(folder, name), complaints: done.stderr };
}

/** @param {string} text @returns {unknown} */
export function parseJson(text) {
    return JSON.parse(text);
}

/**
 * @typedef {{ origin: number[], rotation: Record<"w" | "x" | "y" | "z", number> }} Frame
 * @typedef {{ objects: { kind: string, model: string, cell: string, cells: string[], frame: Frame,
 *                        shapes: { frame?: Frame }[] }[] }} Dump
 * @returns {Dump}
 */
export function dumpOfTown() {
    const { path } = writeScene("town.json", ["datdump", "--landblock", "7F7F"]);
    return /** @type {Dump} */ (parseJson(readFileSync(path, "utf8")));
}

/** @param {string} name @param {object[]} lines @returns {string} the name, for a command of `writeScene` */
export function writeSnapshot(name, lines) {
    writeFileSync(join(folder, name), lines.map((line) => JSON.stringify(line) + "\n").join(""));
    return name;
}

/**
 * A snapshot's line for a post that the sample world does not have.
 * @param {string} id @param {object} [shape] what to change in its shape @returns {object}
 */
export function phantomPost(id, shape = {}) {
    const origin = [60, 132, 98];
    return {
        type: "object", id, landblock: "0x7F7F", model: "0x02000006",
        frame: { origin, rotation: { w: 1, x: 0, y: 0, z: 0 } },
        shapes: [{ type: "cylsphere", base: origin, radius: 0.5, height: 2, ...shape }],
    };
}

/** @returns {string[]} a command that dumps a landblock of examples/served, with a house hook added */
export function servedWithHook() {
    const served = join(root, "examples/served");
    writeFileSync(join(folder, "hook.sql"), `
        INSERT INTO weenie VALUES (1, 'hook', 56, 0);
        INSERT INTO weenie_properties_d_i_d VALUES (1, 1, 1, 0x02000017);
        INSERT INTO landblock_instance VALUES (0x77F7E800, 0, 1, 0x7F7E0000, 70, 140, 103, 1, 0, 0, 0, 0, 0);`);
    const server = ["--server", join(served, "sql"), "--server", "hook.sql"];
    return ["datdump", "--landblock", "7F7E", "--dats", served, ...server];
}

/** Towards the wall 0x01000009, which stops it. */
export const blockedWalk = ["datprobe", "walk", "0x7F7F001A [82.864 30.195 98.005]", "--offset=-6,2,0"];

/** @param {string} name @returns {string} */
export function sampleSnapshot(name) {
    return join(root, "examples/hamlet/snapshots", `${name}.jsonl.zst`);
}

/**
 * @typedef {{ places: { cell: string, position: number[], rotation: number[], texts: string[] }[],
 *             not_places: string[], ids: { id: string, texts: string[] }[] }} Spellings
 * @returns {Spellings}
 */
export function readSpellings() {
    return /** @type {Spellings} */ (parseJson(readFileSync(join(root, "tests/spellings.json"), "utf8")));
}
