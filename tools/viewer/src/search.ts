// The search box and its results.
import { byId, element, entry, markCurrent, pointText, withCommas } from "./dom";
import type { Chooser } from "./lists";
import { readId } from "./pasted_place";
import type { PlaceFinder } from "./place_finder";
import { idText } from "./scene_index";
import { isCell, type Item, nameOf, type SceneData } from "./scene_data";

interface Result {
    title: string;
    /** Why it matches, and what tells it from others like it. */
    subtitle: string;
    choose(): void;
}

type Matcher = (text: string) => boolean;

const maxResults = 100;

/** Any part of an id or a word, in either case; or a whole id in any of its spellings. */
function matcherOf(typed: string): Matcher {
    const wanted = /\b0x([0-9a-f]{8})\b/.exec(typed.toLowerCase())?.[1] ?? typed.toLowerCase();
    const ids = readId(typed).map((id) => idText(id));
    return (text) => ids.includes(text) || text.toLowerCase().includes(wanted);
}

/** Nothing if it does not match, and empty if its title says why. */
function whyItMatches(item: Item, matches: Matcher): string | undefined {
    if (matches(item.id) || matches(item.kind)) return "";
    const listing = item.cells.find(matches);
    if (listing !== undefined) return `listed in ${listing}`;
    if (item.cell !== null && matches(item.cell)) return `stands in ${item.cell}`;
    const fact = [...item.facts, ...item.pieces.flatMap((piece) => piece.facts)].find(([, value]) => matches(value));
    return fact?.join(" ").replace(/^\w+/, (key) => key.replaceAll("_", " "));
}

function resultsFor(matches: Matcher, scene: SceneData, chooser: Chooser): Result[] {
    const named: Result[] = [];
    const related: Result[] = [];
    for (const item of scene.items) {
        const why = whyItMatches(item, matches);
        if (why === undefined) continue;
        const home = why === "" && item.cell !== null ? `in ${item.cell} ` : "";
        const where = isCell(item) || item.cell === null ? "" : `${home}at ${pointText(item.origin, 1)}`;
        const subtitle = [why, where].filter((part) => part !== "").join("; ");
        (matches(item.id) ? named : related).push({
            title: nameOf(item),
            subtitle,
            choose: () => chooser.chooseItem(item),
        });
    }
    const notes = scene.notes
        .filter((note) => note.title.split(" ").some(matches) || matches(note.title))
        .map((note) => ({ title: note.title, subtitle: note.group, choose: () => chooser.chooseNote(note) }));
    return [...named, ...notes, ...related];
}

/** As if the user had typed it and pressed Enter. False if nothing was found; the list then says why. */
export function searchFor(text: string): boolean {
    const input = byId("search", HTMLInputElement);
    input.value = text;
    input.dispatchEvent(new Event("input"));
    return chooseFirst();
}

/** The keys then move the view. */
function chooseFirst(): boolean {
    const first = byId("results", HTMLElement).querySelector("button");
    first?.click();
    if (first) byId("view", HTMLCanvasElement).focus();
    return first !== null;
}

export function connectSearch(scene: SceneData, places: PlaceFinder, chooser: Chooser): void {
    const input = byId("search", HTMLInputElement);
    const list = byId("results", HTMLElement);
    const show = (heading: string, results: Result[]): void => {
        const rows = results.slice(0, maxResults).map((result) => {
            const row = entry(result.title, result.subtitle, () => {
                result.choose();
                markCurrent(list, row);
            });
            return row;
        });
        list.replaceChildren(element("p", { role: "status" }, heading), ...rows);
    };
    input.oninput = () => {
        const typed = input.value.trim();
        if (typed === "") return list.replaceChildren();
        const place = places.find(typed);
        if (typeof place === "string") return show(place, []);
        if (place !== undefined) {
            const subtitle = `in ${place.holder ?? "no cell of this scene"}`;
            return show("A place", [
                { title: pointText(place.coordinates), subtitle, choose: () => chooser.choosePlace(place) },
            ]);
        }
        if (/^(0x)?[0-9a-f]{8}\b.*[\s[(,=]-?\d+\b/i.test(typed)) {
            return show("That is not a place: after the cell, write three finite numbers within the map.", []);
        }
        if (/(?<![\w.])(-?\d+(\.\d+)?[\s,]+){2}-?\d/.test(typed)) {
            return show("That is not a place: put the id of a cell or a landblock before the point.", []);
        }
        const results = resultsFor(matcherOf(typed), scene, chooser);
        const tally =
            results.length === 0 ? "Nothing in this scene has that id." : `${withCommas(results.length)} found`;
        show(tally + (results.length > maxResults ? `; here are the first ${maxResults}` : ""), results);
    };
    input.onkeydown = (event) => {
        if (event.key === "Enter" && chooseFirst()) event.preventDefault();
    };
}
