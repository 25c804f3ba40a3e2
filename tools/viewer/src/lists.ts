// The side panel's lists: notes, search results, and what was left out.
import { byId, element, entry, withCommas } from "./dom";
import { at, type Item, type Note, type SceneData } from "./scene_data";

export interface Chooser {
    chooseItem(item: Item): void;
    chooseNote(note: Note): void;
}

const maxResults = 100;
/** A longer list of notes starts with its groups folded. */
const maxUnfolded = 30;

/** Empty if the title says it already. */
function whereIs(item: Item | undefined, title: string): string {
    return item?.cell && !title.includes(item.cell) ? `in ${item.cell}` : "";
}

/** Its rows are made when it is first unfolded. */
function foldingGroup(heading: string, open: boolean, rows: () => HTMLElement[]): HTMLDetailsElement {
    const group = element("details", { open }, element("summary", {}, heading));
    const fill = (): void => {
        if (group.open && group.childElementCount === 1) for (const row of rows()) group.append(row);
    };
    group.ontoggle = fill;
    fill();
    return group;
}

export class NoteList {
    private readonly buttons = new Map<Note, HTMLElement>();
    private current: HTMLElement | undefined;

    constructor(scene: SceneData, chooser: Chooser) {
        const groups = new Map<string, Note[]>();
        for (const note of scene.notes) {
            const heading = note.severity ? `${note.severity}: ${note.group}` : note.group;
            if (groups.get(heading)?.push(note) === undefined) groups.set(heading, [note]);
        }
        const row = (note: Note): HTMLElement => {
            const subject = note.subject === null ? undefined : at(scene.items, note.subject);
            const button = entry(note.title, whereIs(subject, note.title), () => chooser.chooseNote(note));
            this.buttons.set(note, button);
            return button;
        };
        const open = groups.size === 1 || scene.notes.length <= maxUnfolded;
        for (const [heading, notes] of groups) {
            const group = foldingGroup(`${heading} (${withCommas(notes.length)})`, open, () => notes.map(row));
            byId("notes", HTMLElement).append(group);
        }
    }

    markCurrent(note?: Note): void {
        this.current?.removeAttribute("aria-current");
        this.current = note && this.buttons.get(note);
        this.current?.setAttribute("aria-current", "true");
    }
}

export function listLeftOut(lines: string[]): void {
    if (lines.length === 0) return;
    const rows = (): HTMLElement[] => lines.map((line) => element("p", {}, line));
    byId("left-out", HTMLElement).append(foldingGroup(`Not drawn (${withCommas(lines.length)})`, false, rows));
}

function idsOf(item: Item): string[] {
    const facts = [...item.facts, ...item.pieces.flatMap((piece) => piece.facts)];
    return [item.id, item.kind, item.cell ?? "", ...facts.map(([, value]) => value)];
}

/** Finds any part of an id, in either case and with or without 0x. Of a pasted place, the cell's id counts. */
export function connectSearch(scene: SceneData, chooser: Chooser): void {
    const input = byId("search", HTMLInputElement);
    const results = byId("results", HTMLElement);
    input.oninput = () => {
        const typed = input.value.trim().toLowerCase();
        const wanted = /\b0x([0-9a-f]{8})\b/.exec(typed)?.[1] ?? typed;
        if (wanted === "") return results.replaceChildren();
        const matches = (text: string): boolean => text.toLowerCase().includes(wanted);
        const named = scene.items.filter((item) => matches(item.id));
        const related = scene.items.filter((item) => !matches(item.id) && idsOf(item).some(matches));
        const found = [...named, ...scene.notes.filter((note) => matches(note.title)), ...related];
        const rows = found.slice(0, maxResults).map((one) =>
            "kind" in one
                ? entry(`${one.kind} ${one.id}`, whereIs(one, one.id), () => chooser.chooseItem(one))
                : entry(one.title, one.group, () => chooser.chooseNote(one)),
        );
        const tally = found.length === 0 ? "Nothing in this scene has that id." : `${withCommas(found.length)} found`;
        const cutShort = found.length > maxResults ? `; here are the first ${maxResults}` : "";
        results.replaceChildren(element("p", {}, tally + cutShort), ...rows);
    };
    input.onkeydown = (event) => {
        if (event.key === "Enter") results.querySelector("button")?.click();
    };
}
