// Opens the pages that the tools write in Chromium, and does in them what a user does.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { load, skipForLackOf, writeScene } from "./support.mjs";

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {{ width: number, height: number }} Size
 * @typedef {{ x: number, y: number, width: number, height: number }} Rectangle
 */

export const small = { width: 800, height: 600 };
export const large = { width: 1280, height: 800 };
export const town = ["datdump", "--landblock", "7F7F"];
export const dungeon = ["datdump", "--landblock", "017F"];

const { chromium } = /** @type {typeof import("playwright-core")} */ (await load("playwright-core/index.mjs"));

/** @returns {string} */
function findChromium() {
    const folders = (process.env.PATH ?? "").split(delimiter);
    const names = ["chromium", "chromium-browser", "google-chrome"];
    const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
    return process.env.DATSCOPE_CHROMIUM ?? found ?? skipForLackOf("Chromium: install it, or set DATSCOPE_CHROMIUM");
}

const browser = await chromium.launch({ executablePath: findChromium(), args: ["--enable-unsafe-swiftshader"] });

/** @param {Record<string, () => Promise<void>>} claims @returns {Promise<void>} */
export async function checkAll(claims) {
    for (const [claim, check] of Object.entries(claims)) await test(claim, check);
    await browser.close();
}

/** Runs in the page, before its own code. It counts each frame's calls, and keeps its pixels. @returns {void} */
function watchDrawing() {
    const gl = WebGL2RenderingContext.prototype;
    let calls = 0;
    for (const name of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
        /** @type {unknown} */
        const original = Reflect.get(gl, name);
        Reflect.set(
            gl,
            name,
            /** @this {unknown} @param {unknown[]} values */ function (...values) {
                calls = name === "clear" ? 0 : calls + 1;
                document.documentElement.dataset.drawCalls = String(calls);
                if (typeof original === "function") original.apply(this, values);
            },
        );
    }
    /** @type {unknown} */
    const getContext = Reflect.get(HTMLCanvasElement.prototype, "getContext");
    /** @this {unknown} @param {string} kind @returns {unknown} */
    function keepingPixels(kind) {
        return typeof getContext === "function" && getContext.call(this, kind, { preserveDrawingBuffer: true });
    }
    Reflect.set(HTMLCanvasElement.prototype, "getContext", keepingPixels);
}

/** In the next frame. @param {Page} page @returns {Promise<number>} */
export async function drawCalls(page) {
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    return Number(await page.locator("html").getAttribute("data-draw-calls"));
}

/** @param {string[]} command @param {number} status @returns {string} */
export function addressOf(command, status) {
    return pathToFileURL(writeScene("scene.html", command, status).path).href;
}

/** @param {Size} viewport @returns {Promise<Page>} */
export async function newPage(viewport) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.newPage({ viewport, permissions, reducedMotion: "reduce", offline: true });
    page.setDefaultTimeout(120_000);
    return page;
}

/**
 * Opens a page, uses it, and checks that it complained of nothing and asked for no other file.
 * @param {string} address @param {Size} size @param {(page: Page) => Promise<void>} use @returns {Promise<void>}
 */
export async function visit(address, size, use) {
    const page = await newPage(size);
    /** @type {string[]} */
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => address.startsWith(request.url()) || faults.push(`asked for ${request.url()}`));
    try {
        await page.addInitScript(watchDrawing);
        await page.goto(address);
        assert((await drawCalls(page)) > 0, faults.join("\n"));
        await use(page);
        assert.deepEqual(faults, []);
    } finally {
        await page.close();
    }
}

/**
 * Visits the page that a command writes, once at each size.
 * @param {string[]} command @param {number} status @param {(page: Page) => Promise<void>} use @param {Size[]} [sizes]
 * @returns {Promise<void>}
 */
export async function withPage(command, status, use, sizes = [small]) {
    const address = addressOf(command, status);
    for (const size of sizes) await visit(address, size, use);
}

/** The card's text, with single spaces. @param {Page} page @returns {Promise<string>} */
export async function details(page) {
    return (await page.locator("#details").innerText()).replace(/\s+/g, " ");
}

/** Chooses the first match. @param {Page} page @param {string} text @returns {Promise<void>} */
export async function search(page, text) {
    await page.getByLabel("Find an id").fill(text);
    await page.keyboard.press("Enter");
}

/** Whether or not it is shown. @param {Page} page @param {string} selector @returns {Promise<Rectangle[]>} */
export async function rectanglesOf(page, selector) {
    await drawCalls(page);
    return page
        .locator(selector)
        .evaluateAll((found) =>
            found.map((one) => one.getBoundingClientRect()).map(({ x, y, width, height }) => ({ x, y, width, height })),
        );
}

/** Where in the window the camera looks. @param {Page} page @returns {Promise<[x: number, y: number]>} */
export async function middle(page) {
    const [crosshair = assert.fail()] = await rectanglesOf(page, "#crosshair");
    return [Math.round(crosshair.x + crosshair.width / 2), Math.round(crosshair.y + crosshair.height / 2)];
}

/** @param {Page} page @returns {Promise<string>} what the card then says */
export async function clickMiddle(page) {
    await page.keyboard.press("Escape");
    assert.equal(await details(page), "");
    await page.mouse.click(...(await middle(page)));
    return details(page);
}

/**
 * Where in the window the picture has that colour, whatever floats over it.
 * @param {Page} page @param {number} color 0xRRGGBB @returns {Promise<Rectangle & { pixels: number }>}
 */
export async function whereIsColor(page, color) {
    await drawCalls(page);
    return page.locator("#view").evaluate((/** @type {HTMLCanvasElement} */ canvas, wanted) => {
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        copy?.drawImage(canvas, 0, 0);
        const image = new DataView(
            copy?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? new ArrayBuffer(0),
        );
        let [left, top, right, bottom, pixels] = [Infinity, Infinity, 0, 0, 0];
        for (let i = 0; 4 * i < image.byteLength; i++) {
            if (image.getUint32(4 * i) >>> 8 !== wanted) continue;
            const [x, y] = [i % canvas.width, Math.floor(i / canvas.width)];
            [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
            pixels++;
        }
        return {
            x: left + canvas.getBoundingClientRect().x,
            y: top,
            width: right - left,
            height: bottom - top,
            pixels,
        };
    }, color);
}

/** The colours of what is selected. */
export const outline = { object: 0xffe14d, room: 0xff7a1a };
