// Finding places and ids, and going from room to room.
import assert from "node:assert/strict";
import {
    checkAll,
    clickMiddle,
    details,
    dungeon,
    large,
    outline,
    search,
    small,
    town,
    whereIsColor,
    withPage,
} from "./browser.mjs";
import { readSpellings } from "./support.mjs";

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page @returns {Promise<string[]>} */
async function results(page) {
    return (await page.locator("#results .entry").allInnerTexts()).map((row) => row.replace(/\s+/g, " "));
}

/** @param {Page} page @param {string} heading of a row of the card @returns {import("playwright-core").Locator} */
function linksAfter(page, heading) {
    return page.locator(`#details dt:text-is("${heading}") + dd button`);
}

/** @type {Record<string, () => Promise<void>>} */
const claims = {
    "a pasted point is marked, cut free and kept in the @teleloc line": () =>
        withPage(
            town,
            0,
            async (page) => {
                await search(page, "0x7F7F0105 [134.5 35.6 101.605]");
                assert.match(
                    await details(page),
                    /in 0x7F7F0111 not in 0x7F7F0105 @teleloc 0x7F7F0111 \[134.50* 35.60* 101.6050*\]/,
                );
                assert.equal(await page.locator("#cut-height").innerText(), "103.8 m");
                assert((await whereIsColor(page, outline.object)).height > 30);
                assert.equal(await page.locator(".pin:visible").innerText(), "134.5, 35.6, 101.605");

                await search(page, "0x7F7F0105 [9999 9999 9999]");
                assert.match(
                    await page.locator("#results").innerText(),
                    /^That point is \d+ m from anything in this scene.$/,
                );
            },
            [small, large],
        ),

    "a place under the ground, in a dungeon's void or in another landblock is told for what it is": async () => {
        await withPage(town, 0, async (page) => {
            await search(page, "0x7F7F0016 60 132 90");
            assert.match(await details(page), /in 0x7F7F0016 height 8 m under the ground/);
            assert.equal(await page.locator("#cut-height").innerText(), "no cut");
            assert.deepEqual(await page.locator(".pin:visible").allInnerTexts(), ["60, 132, 90", "the ground over it"]);
            await search(page, "0x017F0102 80 -60 0");
            assert.equal(await page.locator("#results").innerText(), "This scene lacks landblock 0x017F.");
        });
        await withPage(dungeon, 0, async (page) => {
            await search(page, "0x017F0102 80 60 0.005");
            assert.match(await details(page), /in no cell of this scene not in 0x017F0102 @teleloc 0x017F0102/);
        });
    },

    "every spelling that datprobe reads gives the same place or id here": () =>
        withPage(town, 0, async (page) => {
            const { places, not_places: notPlaces, ids } = readSpellings();
            /** Without drawing a frame for each. @param {string} text @returns {Promise<string>} */
            const cardFor = (text) =>
                page.getByLabel("Find an id").evaluate((/** @type {HTMLInputElement} */ box, typed) => {
                    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
                    box.value = typed;
                    box.dispatchEvent(new Event("input"));
                    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
                    return document.getElementById("details")?.textContent ?? "";
                }, text);
            /** @param {number[]} numbers @returns {string} */
            const fixed = (numbers) => numbers.map((number) => number.toFixed(6)).join(" ");
            for (const { cell, position, rotation, texts } of places) {
                const line = `@teleloc ${cell} [${fixed(position)}] ${fixed(rotation)}`;
                for (const text of texts) assert.equal(/@teleloc.*\d/.exec(await cardFor(text))?.[0], line, text);
            }
            for (const text of notPlaces) assert.equal(await cardFor(text), "", text);
            for (const { id, texts } of ids) {
                for (const text of texts) assert.match(await cardFor(text), new RegExp(`^×\\w+ ${id}`), text);
            }
        }),

    "a room links to its neighbours and its objects, and a portal to where it leads": () =>
        withPage(dungeon, 0, async (page) => {
            await search(page, "0x017F0102");
            assert.match(await clickMiddle(page), /^× room 0x017F0102/);
            const neighbours = linksAfter(page, "opens into");
            assert.deepEqual((await neighbours.allInnerTexts()).sort(), [
                "0x017F0119",
                "0x017F011A",
                "0x017F011B",
                "0x017F012A",
            ]);
            assert((await whereIsColor(page, outline.room)).pixels > 500);
            await page.waitForURL(/click=/);
            const first = page.url();
            await neighbours.getByText("0x017F011A").click();
            assert.match(await details(page), /^× room 0x017F011A .*opens into .*0x017F0102/);
            await page.waitForURL((address) => address.href !== first);
            await page.goBack();
            await page.getByRole("heading", { name: "room 0x017F0102" }).waitFor();

            await page.goto(`${page.url().split("#")[0] ?? ""}#at=80,-55,1&from=0,-3,0.5`);
            assert.match(await clickMiddle(page), /leads to 0x017F01/);
            const behind = await linksAfter(page, "leads to").innerText();
            await linksAfter(page, "leads to").click();
            assert((await details(page)).startsWith(`× room ${behind}`));
        }),

    "a cell's id finds all that it lists; rows differ and say why they match, and the chosen one is marked": () =>
        withPage(town, 0, async (page) => {
            await search(page, "0x7F7F011C");
            assert.equal((await results(page)).filter((row) => row.includes("listed in 0x7F7F011C; at ")).length, 3);
            assert.equal(await linksAfter(page, "lists").count(), 3);
            await linksAfter(page, "lists").first().click();
            assert.match(await details(page), /^× static .* listed in .*0x7F7F011C/);
            assert.equal(await page.locator("#results [aria-current]").count(), 0);

            await search(page, "0x02000006");
            const rows = await results(page);
            assert(rows.length > 3 && new Set(rows).size === rows.length);
            await page.locator("#results .entry").nth(2).click();
            assert.equal((await page.locator("#results [aria-current]").innerText()).replace(/\s+/g, " "), rows[2]);
        }),

    "Show all takes back the cut of a search": () =>
        withPage(dungeon, 0, async (page) => {
            const background = 0x10141a;
            const whole = await whereIsColor(page, background);
            await search(page, "0x017F0115");
            assert.notEqual(await page.locator("#cut-height").innerText(), "no cut");
            assert.notDeepEqual(await whereIsColor(page, background), whole);
            await page.keyboard.press("Escape");
            await page.getByRole("button", { name: "Show all" }).click();
            assert.equal(await page.locator("#cut-height").innerText(), "no cut");
            assert.deepEqual(await whereIsColor(page, background), whole);
        }),

    "the terrain does not hide the ramp to the cellar, from the side or from above": () =>
        withPage(
            town,
            0,
            async (page) => {
                await search(page, "0x7F7F0114");
                assert.match(await clickMiddle(page), /^× room 0x7F7F011[345]/);
                await page.getByRole("button", { name: "Top-down" }).click();
                await search(page, "0x7F7F0114");
                assert.match(await clickMiddle(page), /^× room 0x7F7F0114 .* face walkable, [1-9]/);
            },
            [small, large],
        ),
};

await checkAll(claims);
