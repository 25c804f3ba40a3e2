import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
    blockedWalk, dumpOfTown, load, phantomPost, servedWithHook, skipForLackOf, writeScene, writeSnapshot,
} from "./support.mjs";

/** @typedef {import("playwright-core").Page} Page */

const { chromium } = /** @type {typeof import("playwright-core")} */ (await load("playwright-core/index.mjs"));

/** @returns {string} */
function findChromium() {
    const folders = (process.env.PATH ?? "").split(delimiter);
    const names = ["chromium", "chromium-browser", "google-chrome"];
    const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
    return process.env.DATSCOPE_CHROMIUM ?? found ?? skipForLackOf("Chromium: install it, or set DATSCOPE_CHROMIUM");
}

const browser = await chromium.launch({ executablePath: findChromium(), args: ["--enable-unsafe-swiftshader"] });

/** Runs in the page, before its own code. The count starts again with each frame. @returns {void} */
function countDrawCalls() {
    const gl = WebGL2RenderingContext.prototype;
    let calls = 0;
    for (const name of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
        /** @type {unknown} */
        const original = Reflect.get(gl, name);
        Reflect.set(gl, name, /** @this {unknown} @param {unknown[]} values */ function (...values) {
            calls = name === "clear" ? 0 : calls + 1;
            document.documentElement.dataset.drawCalls = String(calls);
            if (typeof original === "function") original.apply(this, values);
        });
    }
}

/** In the next frame. @param {Page} page @returns {Promise<number>} */
async function drawCalls(page) {
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    return Number(await page.locator("html").getAttribute("data-draw-calls"));
}

/**
 * Opens the page that a command writes, uses it, and checks that it complained of nothing and asked for no other file.
 * @param {string[]} command @param {number} status @param {(page: Page) => Promise<void>} use @returns {Promise<void>}
 */
async function withPage(command, status, use) {
    const address = pathToFileURL(writeScene("scene.html", command, status).path).href;
    const viewport = { width: 1100, height: 560 };
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.newPage({ viewport, permissions, reducedMotion: "reduce", offline: true });
    page.setDefaultTimeout(120_000);
    /** @type {string[]} */
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url() !== address && faults.push(`asked for ${request.url()}`));
    try {
        await page.addInitScript(countDrawCalls);
        await page.goto(address);
        assert((await drawCalls(page)) > 0, faults.join("\n"));
        await use(page);
        assert.deepEqual(faults, []);
    } finally {
        await page.close();
    }
}

/** The card's text, with single spaces. @param {Page} page @returns {Promise<string>} */
async function details(page) {
    return (await page.locator("#details").innerText()).replace(/\s+/g, " ");
}

/** Brings the first match to the view's middle. @param {Page} page @param {string} id @returns {Promise<void>} */
async function search(page, id) {
    await page.getByLabel("Find an id").fill(id);
    await page.keyboard.press("Enter");
}

/** @param {Page} page @returns {Promise<string>} what the card then says */
async function clickMiddle(page) {
    await page.keyboard.press("Escape");
    assert.equal(await details(page), "");
    await page.locator("#view").click();
    return details(page);
}

/** @type {Record<string, () => Promise<void>>} */
const claims = {
    "a click on an object shows its ids, and its layer switches off": () =>
        withPage(["datdump", "--landblock", "7F7F", "--cell", "0x7F7F0036"], 0, async (page) => {
            await search(page, "1000005");
            const crate = await clickMiddle(page);
            assert.match(crate, /static 0x01000005 shape source bsp .* part 0 gfxobj 0x01000005 polygon \d+/);
            assert.match(crate, /listed in 0x7F7F0036/);
            await page.getByRole("button", { name: "Copy" }).click();
            await page.getByRole("button", { name: "Copied" }).waitFor();
            assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^@teleloc 0x7F7F0036 \[161\.5/);

            await page.keyboard.press("Escape");
            const before = await drawCalls(page);
            await page.getByLabel("Objects: BSP").uncheck();
            assert((await drawCalls(page)) < before);
            assert.match(await clickMiddle(page), /landcell 0x7F7F0036 .* face walkable/);
        }),

    "the town takes few draw calls, and from above the slider cuts through the inn to its cellar": () =>
        withPage(["datdump", "--landblock", "7F7F"], 0, async (page) => {
            assert((await drawCalls(page)) <= 30);
            await page.getByRole("button", { name: "Top-down" }).click();
            await search(page, "Your location is: 0x7F7F0118 [128.8 38.3 94.6]");
            assert.match(await clickMiddle(page), /room 0x7F7F0118 .*@teleloc 0x7F7F0118 \[\S+ \S+ 94\.60/);
            await page.getByLabel("Cut above").press("End");
            assert.match(await clickMiddle(page), /building 0x01000016/);
        }),

    "a server's objects have a layer and are found by guid, and its house hooks start hidden": () =>
        withPage(servedWithHook(), 0, async (page) => {
            assert.equal(await page.getByLabel("House hooks").isChecked(), false);
            assert.equal(await page.getByLabel("The server's objects").isChecked(), true);
            await search(page, "77F7E010");
            assert.match(await details(page), /name Gate guid 0x77F7E010 weenie 66357 .*door closed/);
        }),

    "a dungeon opens without the terrain that would hide it": () =>
        withPage(["datdump", "--landblock", "017F"], 0, async (page) => {
            assert.equal(await page.getByLabel("Terrain").isChecked(), false);
            await search(page, "017f010d");
            assert.match(await clickMiddle(page), /room 0x017F010D/);
        }),

    "choosing a finding selects its object and shows the client's shape beside retail's": () => {
        const crate = dumpOfTown().objects.find(({ model, cell }) => model === "0x01000005" && cell === "0x7F7F0036");
        const shapes = [{ type: "cylsphere", base: crate?.frame.origin, radius: 1.2, height: 2 }];
        const line = { ...crate, type: "object", id: "my crate", landblock: "0x7F7F", shapes };
        const snapshot = writeSnapshot("crate.jsonl", [line]);
        return withPage(["dataudit", "snapshot", snapshot], 1, async (page) => {
            assert.equal(await details(page), "");
            await page.getByRole("button", { name: "my crate" }).click();
            assert.match(await details(page), /error: wrong_shape .* static 0x01000005/);
            assert.deepEqual(await page.locator(".pin").allInnerTexts(), ["retail", "client"]);
            assert.match(await clickMiddle(page), /client my crate .* radius 1.2 height 2/);
            await page.locator("#view").click();
            assert.match(await details(page), /^× static 0x01000005/);
        });
    },

    "a blocked walk opens at what stopped it": () =>
        withPage(blockedWalk, 0, async (page) => {
            assert.match(await details(page), /Move 1: .*0x01000009.* mover /);
            assert.match(await page.locator(".pin").innerText(), /^in the way: polygon \d+$/);
            for (const layer of ["The mover", "Its path", "What stopped it"]) {
                assert(await page.getByLabel(layer).isChecked());
            }
        }),

    "markup in a label or a file name stays text": () => {
        const label = "</script><script>boom()</script><!--<script><b>&lt;\u2028é";
        const name = process.platform === "win32" ? "&lt;b&gt;.jsonl" : "<b>&amp;<!--<script>{{scene}}.jsonl";
        const snapshot = writeSnapshot(name, [phantomPost(label), phantomPost(`${label}!`, { radius: 0 })]);
        return withPage(["dataudit", "snapshot", snapshot], 1, async (page) => {
            await page.locator("#notes .entry").first().click();
            await page.getByText("Not drawn").click();
            await page.locator("#left-out p").waitFor();
            await page.getByLabel("Find an id").fill("</script>");
            for (const part of ["#notes", "#details", "#left-out", "#results"]) {
                assert((await page.locator(part).textContent())?.includes(label), part);
            }
            assert((await page.title()).includes(name));
            assert((await page.locator("h1").textContent())?.includes(name));
            assert.equal(await page.locator("b").count(), 0);
            assert.equal(await page.locator("script").count(), 2);
        });
    },
};

for (const [claim, check] of Object.entries(claims)) await test(claim, check);
await browser.close();
