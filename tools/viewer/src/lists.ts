// The side panel's lists of notes and of what was left out.
import { byId, element, entry, markCurrent, pointText, withCommas } from "./dom";
import type { Place } from "./place_finder";
import { at, type Item, type Note, type SceneData } from "./scene_data";

export interface Chooser {
    chooseItem(item: Item): void;
    chooseNote(note: Note): void;
    choosePlace(place: Place): void;
}

/** A longer list of notes starts with its groups folded. */
const maxUnfolded = 30;

/** The cell unless the title says it, and the point if another note has the same title. */
function whereIs({ title, teleloc }: Note, subject: Item | undefined, hasTwin: boolean): string {
    const point = /\[(.*)\]/.exec(teleloc)?.[1]?.split(" ").map(Number);
    const cell = subject?.cell && !title.includes(subject.cell) ? `in ${subject.cell} ` : "";
    return cell + (hasTwin && point ? `at ${pointText(point, 1)}` : "");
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
    private readonly groups = new Map<Note, HTMLDetailsElement>();

    constructor(scene: SceneData, chooser: Chooser) {
        const groups = new Map<string, Note[]>();
        for (const note of scene.notes) {
            const heading = note.severity ? `${note.severity}: ${note.group}` : note.group;
            if (groups.get(heading)?.push(note) === undefined) groups.set(heading, [note]);
        }
        const titles = new Map<string, number>();
        for (const { group, title } of scene.notes) titles.set(group + title, (titles.get(group + title) ?? 0) + 1);
        const row = (note: Note): HTMLElement => {
            const subject = note.subject === null ? undefined : at(scene.items, note.subject);
            const hasTwin = titles.get(note.group + note.title) !== 1;
            const button = entry(note.title, whereIs(note, subject, hasTwin), () => chooser.chooseNote(note));
            this.buttons.set(note, button);
            return button;
        };
        const open = groups.size === 1 || scene.notes.length <= maxUnfolded;
        for (const [heading, notes] of groups) {
            const group = foldingGroup(`${heading} (${withCommas(notes.length)})`, open, () => notes.map(row));
            byId("notes", HTMLElement).append(group);
            for (const note of notes) this.groups.set(note, group);
        }
    }

    /** Whatever is chosen, the search's results lose their mark; the one that was clicked puts it back. */
    markCurrent(note?: Note): void {
        const group = note && this.groups.get(note);
        if (group) Object.assign(group, { open: true }).dispatchEvent(new Event("toggle"));
        markCurrent(byId("results", HTMLElement));
        markCurrent(byId("notes", HTMLElement), note && this.buttons.get(note));
    }
}

export function listLeftOut(lines: string[]): void {
    if (lines.length === 0) return;
    const rows = (): HTMLElement[] => lines.map((line) => element("p", {}, line));
    byId("left-out", HTMLElement).append(foldingGroup(`Not drawn (${withCommas(lines.length)})`, false, rows));
}
