// What each kind of scene shows.
import assert from "node:assert/strict";
import {
    addressOf,
    checkAll,
    clickMiddle,
    details,
    drawCalls,
    middle,
    newPage,
    search,
    small,
    withPage,
} from "./browser.mjs";
import { blockedWalk, dumpOfTown, phantomPost, sampleSnapshot, servedWithHook, writeSnapshot } from "./support.mjs";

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
            await page.mouse.click(...(await middle(page)));
            assert.match(await details(page), /^× static 0x01000005/);
        });
    },

    "a blocked walk opens at what stopped it": () =>
        withPage(blockedWalk, 0, async (page) => {
            assert.match(await details(page), /Move 1: .*0x01000009.* mover /);
            assert.match(await page.locator(".pin").innerText(), /^in the way: static 0x01000009$/);
            for (const layer of ["The mover", "Its path", "What stopped it"]) {
                assert(await page.getByLabel(layer).isChecked());
            }
        }),

    "an object that the client lacks has a label, and a card says when it has two landblocks' coordinates":
        async () => {
            await withPage(["dataudit", "snapshot", sampleSnapshot("dropped")], 1, async (page) => {
                await page
                    .locator("#notes details")
                    .first()
                    .evaluate((group) => group.setAttribute("open", ""));
                await page.locator("#notes .entry").first().click();
                assert.deepEqual(await page.locator(".pin:visible").allInnerTexts(), ["missing in the client"]);
                assert.doesNotMatch(await details(page), /several landblocks/);
            });
            await withPage(
                ["datprobe", "reach", "0x7F7F003D [190 110 98]", "--to", "0x807F0005 [2 110 98]"],
                0,
                async (page) => {
                    assert.match(await details(page), /Coordinates of several landblocks/);
                },
            );
        },

    "an overhang marks the cell that does not list its object": () =>
        withPage(["dataudit", "registration", "--cell", "0x7F7F000C"], 0, async (page) => {
            await page.getByRole("button", { name: "building 0x01000015" }).click();
            assert.equal(await page.locator(".pin").innerText(), "not listed in 0x7F7F000D");
        }),

    "without WebGL it says what it needs": async () => {
        const page = await newPage(small);
        await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
        await page.goto(addressOf(["datdump", "0x02000002"], 0));
        assert.match(await page.locator("body").innerText(), /^datdump .*\s+This page needs WebGL 2.* \.glb [^.]*\.$/);
        await page.close();
    },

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

await checkAll(claims);
