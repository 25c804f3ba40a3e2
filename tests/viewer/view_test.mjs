// What is in sight, the keys, the player and the address.
import assert from "node:assert/strict";
import {
    checkAll,
    clickMiddle,
    details,
    drawCalls,
    large,
    middle,
    outline,
    rectanglesOf,
    search,
    small,
    town,
    visit,
    whereIsColor,
    withPage,
} from "./browser.mjs";
import { load } from "./support.mjs";

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {import("./browser.mjs").Rectangle} Rectangle
 */

const three = /** @type {typeof import("three")} */ (await load("three/build/three.module.js"));
const manualsWalk = ["datprobe", "walk", "0x7F7F001B 87.2 64.07 100.005", "--offset=-3,-0.3,0"];
const findings = ["dataudit", "shapes", "--landblock", "7F7F", "--rules", "acdream-2026-05"];
const jumpAtWall = ["datprobe", "jump", "0x7F7F001A [82.864 30.195 98]", "--to", "75,32.88,98", "--jump-skill", "120"];
const jumpInLoft = ["datprobe", "run", "0x7F7F0111 [134.5 35.6 101.605]", "--do", "walk 0.3; jump 0.2; wait"];

/** @param {Rectangle} a @param {Rectangle} b @returns {boolean} */
function overlap(a, b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** It is large enough to see, whole, and under no card, bar or label. @param {Page} page @returns {Promise<void>} */
async function assertSubjectInSight(page) {
    const subject = await whereIsColor(page, outline.object);
    const [view = assert.fail()] = await rectanglesOf(page, "#view");
    assert(Math.max(subject.width, subject.height) > 25, JSON.stringify(subject));
    assert(subject.x > view.x && subject.y > 0 && subject.x + subject.width < view.x + view.width - 1);
    const covers = await rectanglesOf(page, "#details, .bar, .pin");
    assert.deepEqual(
        covers.filter((cover) => overlap(cover, subject)),
        [],
    );
}

/** Once it has come to hold that. @param {Page} page @param {RegExp} wanted @returns {Promise<URLSearchParams>} */
async function addressWith(page, wanted) {
    await page.waitForURL(wanted);
    return new URLSearchParams(new URL(page.url()).hash.slice(1));
}

/**
 * Presses the key, and gives the address's next value of that field.
 * @param {Page} page @param {string} key @param {string} field @returns {Promise<number[]>}
 */
async function afterKey(page, key, field) {
    const before = page.url();
    await page.keyboard.press(key);
    await page.waitForURL((address) => address.href !== before);
    return (await addressWith(page, /#/)).get(field)?.split(",").map(Number) ?? [];
}

/**
 * Where in the window the points are that lie so far to the left and the right of that one.
 * @param {Page} page @param {[number, number, number]} point @param {number} metres
 * @returns {Promise<[left: [number, number], right: [number, number]]>}
 */
async function sidesOf(page, point, metres) {
    const address = await addressWith(page, /#at=/);
    /** @param {string} field @returns {import("three").Vector3} */
    const vector = (field) => new three.Vector3(...(address.get(field)?.split(",").map(Number) ?? []));
    const camera = new three.PerspectiveCamera(40);
    camera.up.set(0, 0, 1);
    camera.position.addVectors(vector("at"), vector("from"));
    camera.lookAt(vector("at"));
    camera.updateMatrixWorld();
    const [x, y] = await middle(page);
    const half = (page.viewportSize()?.height ?? NaN) / 2;
    /** @param {number} right @returns {[number, number]} */
    const side = (right) => {
        const seen = new three.Vector3(right, 0, 0)
            .applyQuaternion(camera.quaternion)
            .add(new three.Vector3(...point))
            .project(camera);
        return [x + seen.x * half, y - seen.y * half];
    };
    return [side(-metres), side(metres)];
}

/** @type {Record<string, () => Promise<void>>} */
const claims = {
    "the manual's blocked walk opens with the mover and each obstacle in sight and by name": () =>
        withPage(
            manualsWalk,
            0,
            async (page) => {
                assert.match(await details(page), /building 0x01000017.* too high to step at static 0x02000006 /);
                const labels = ["in the way: static 0x02000006", "the rim of building 0x01000017"];
                assert.deepEqual(await page.locator(".pin:visible").allInnerTexts(), labels);
                await assertSubjectInSight(page);

                // The post's marks would be picked even through a wall.
                const [left, right] = await sidesOf(page, [84.532, 63.227, 101.8], 0.2);
                for (const layer of ["The mover", "What stopped it"]) await page.getByLabel(layer).uncheck();
                for (const side of [left, right]) {
                    await page.mouse.click(...side);
                    assert.match(await details(page), /^× static 0x02000006 .* origin 84.532, 63.227, 100 /);
                }
            },
            [small, large],
        ),

    "a finding is framed beside the card, also from above, and closing the card keeps its marks": () =>
        withPage(
            findings,
            1,
            async (page) => {
                await page.getByRole("button", { name: "interior 0x02000002" }).click();
                await assertSubjectInSight(page);
                await page.locator("#details").evaluate((card) => card.scrollTo(0, 1000));
                await page.getByRole("button", { name: "Top-down" }).click();
                await page.getByRole("button", { name: "static 0x02000002 in 0x7F7F0023" }).click();
                await assertSubjectInSight(page);
                assert.equal(await page.locator("#details").evaluate((card) => card.scrollTop), 0);

                const marked = await whereIsColor(page, outline.object);
                await page.getByRole("button", { name: "Close" }).click();
                assert.equal(await page.locator("#details").isVisible(), false);
                assert.deepEqual(await whereIsColor(page, outline.object), marked);
                assert.deepEqual(await page.locator(".pin:visible").allInnerTexts(), ["retail", "client"]);
                await page.getByRole("button", { name: "Details" }).click();
                assert(await page.locator("#details").isVisible());
            },
            [small, large],
        ),

    "no word of a card or of the title is broken": () =>
        withPage(
            findings,
            1,
            async (page) => {
                await page.getByRole("button", { name: "interior 0x02000002" }).click();
                const broken = await page.locator("body").evaluate((body) => {
                    const found = [];
                    const texts = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
                    for (let text = texts.nextNode(); text !== null; text = texts.nextNode()) {
                        if (!text.parentElement?.closest("#details, #panel")) continue;
                        for (const word of text.textContent?.matchAll(/\S+/g) ?? []) {
                            const range = new Range();
                            range.setStart(text, word.index);
                            range.setEnd(text, word.index + word[0].length);
                            if (range.getClientRects().length > 1) found.push(word[0]);
                        }
                    }
                    return found;
                });
                assert.deepEqual(broken, []);
            },
            [small, large],
        ),

    "the keys alone pan, zoom, orbit, find and pick, from the start": () =>
        withPage(town, 0, async (page) => {
            const start = await addressWith(page, /#at=/);
            const [east = NaN] = await afterKey(page, "ArrowRight", "at");
            assert(east > parseFloat(start.get("at") ?? "") + 1);
            assert(await page.locator("#crosshair").isVisible());
            const distance = Math.hypot(...(start.get("from") ?? "").split(",").map(Number));
            const nearer = await afterKey(page, "+", "from");
            assert(Math.abs(Math.hypot(...nearer) * 1.25 - distance) < 0.01);
            const turned = await afterKey(page, "Shift+ArrowLeft", "from");
            assert(turned[0] !== nearer[0] && turned[2] === nearer[2]);
            await page.keyboard.press("Enter");
            assert.match(await details(page), /^× landcell /);

            for (const key of ["/", "2", "0", "0", "0", "0", "0", "6", "ArrowDown", "ArrowDown"])
                await page.keyboard.press(key);
            const second = page.locator("#results .entry").nth(1);
            assert.equal(
                await second.evaluate((row) => row === document.activeElement && getComputedStyle(row).outlineStyle),
                "solid",
            );
            await page.keyboard.press("Enter");
            assert.equal(await second.getAttribute("aria-current"), "true");
            await addressWith(page, /item=/);
            await afterKey(page, "+", "from");
            await page.keyboard.press("Enter");
            assert.match(await details(page), /^× \w+ 0x02000006 .* clicked at/);
        }),

    "a run is scrubbed and played, and its events are on the time line": () =>
        withPage(jumpInLoft, 0, async (page) => {
            const ticks = await page.locator("#events button").all();
            const titles = await Promise.all(ticks.map((tick) => tick.getAttribute("title")));
            assert.deepEqual(titles, ["0.30 s: jumped", "1.03 s: landed", "1.93 s: came to rest", "1.93 s: end"]);
            assert.equal(await page.locator("#moment").innerText(), "1.93 s, end");
            await page.getByLabel("Cut above").fill("102.5");
            await page.getByLabel("Time").fill("0.66");
            assert.equal(await page.locator("#moment").innerText(), "0.66 s, jumped");
            const [x, y = NaN, z = NaN] = (await addressWith(page, /t=0,0.66/)).get("at")?.split(",").map(Number) ?? [];
            assert(x === 134.5 && y > 37 && y < 38.5 && z > 102.1, String([x, y, z]));
            assert.equal(await page.locator("#cut-height").innerText(), "102.5 m");

            await page.getByLabel("Go to 1.03 s: landed").click();
            assert.match(await details(page), /^× 1.03 s: landed/);
            assert.equal(await page.getByLabel("Time").inputValue(), "1.03");
            assert.equal(await page.getByLabel("What stopped it").count(), 0);

            await page.getByRole("button", { name: "Play" }).click();
            await page.locator("#moment", { hasText: "1.93 s, end" }).waitFor();
            assert.equal(await page.locator("#play").innerText(), "Play");
        }),

    "choosing an event of another attempt changes the run, and a link keeps both": () =>
        withPage(jumpAtWall, 1, async (page) => {
            await page.getByLabel("Run", { exact: true }).selectOption("Running, the best miss");
            await page.getByRole("button", { name: /^1.13 s: hit/ }).click();
            assert.equal(await page.getByLabel("Run", { exact: true }).inputValue(), "Standing, the best miss");
            await page.getByLabel("Time").fill("0.5");
            await addressWith(page, /t=0,0.5/);
            await page.reload();
            assert.match(await page.locator("#notes [aria-current]").innerText(), /^1.13 s: hit/);
            assert.equal(await page.locator("#moment").innerText(), "0.50 s, jumped");
        }),

    "a flight that is animated arrives, and a link keeps the spot that was clicked": () =>
        withPage(town, 0, async (page) => {
            await page.emulateMedia({ reducedMotion: "no-preference" });
            await search(page, "Bob is at 0x7F7F0016 [60 132 98]");
            assert.doesNotMatch(String(await addressWith(page, /at=60,132,98.965&.*place=0x7F7F0016/)), /Bob/);
            const [x, y] = await middle(page);
            await page.mouse.click(x + 60, y);
            const card = await details(page);
            assert.match(card, /clicked at/);
            await addressWith(page, /click=/);
            await page.reload();
            assert.equal((await details(page)).replace(/@teleloc.*/, ""), card.replace(/@teleloc.*/, ""));
        }),

    "a link opens with the same view, cut, layers and selection": () =>
        withPage(town, 0, async (page) => {
            await search(page, "0x7F7F0118");
            await page.getByLabel("Portals").uncheck();
            await page.getByRole("button", { name: "Top-down" }).click();
            await addressWith(page, /top=1.*hide=portal/);
            const [room, card] = [await whereIsColor(page, outline.room), await details(page)];
            await visit(page.url(), small, async (other) => {
                assert.equal(await details(other), card);
                const { x, y, width } = await whereIsColor(other, outline.room);
                assert(Math.hypot(x - room.x, y - room.y, width - room.width) <= 2);
                assert.equal(await other.getByLabel("Portals").isChecked(), false);
                assert.match(await clickMiddle(other), /^× room 0x7F7F0118/);
            });

            const plain = page.url().split("#")[0] ?? "";
            await visit(`${plain}#place=0x7F7F0111 134.5 35.6 101.605&cut=104.5`, small, async (other) => {
                assert.match(await details(other), /^× The place point 134.5, 35.6, 101.605/);
                await addressWith(other, /at=134.5,35.6.*cut=104.5/);
                await other.goto(other.url().replace(/place=.*/, "place=0x7F7F0016 60 132 98"));
                await addressWith(other, /at=60,132/);
                await other.goto(`${plain}#place=0x7F7F0111 134.5 35.6`);
                await other.getByText("That is not a place").waitFor();
            });
            await visit(`${plain}#at=1,2&from=0,0,0&item=1e9&cut=x&place=%`, small, async (other) => {
                assert.equal(await details(other), "");
                assert((await drawCalls(other)) > 5);
            });
        }),
};

await checkAll(claims);
