// The card that tells about what is selected.
import { byId, element, pointText, words } from "./dom";
import { slopeOf } from "./geometry";
import type { Hit } from "./layers";
import { type Place, standingHeight, telelocOf } from "./place_finder";
import { at, type Facts, isCell, type Item, nameOf, type Note, type SceneData } from "./scene_data";
import type { SceneIndex } from "./scene_index";

const maxListed = 50;

export class Details {
    private readonly card = byId("details", HTMLElement);
    private readonly opener = byId("open-details", HTMLButtonElement);

    constructor(
        private readonly scene: SceneData,
        private readonly index: SceneIndex,
        private readonly choose: (item: Item) => void,
    ) {
        this.opener.onclick = () => {
            this.setOpen(true);
            this.card.focus();
        };
    }

    hide(): void {
        this.card.hidden = this.opener.hidden = true;
        this.card.replaceChildren();
    }

    showItem(item: Item, hit?: Hit): void {
        const canStand = hit && isCell(item) && slopeOf(hit.face.normal, this.scene.floor_z) === "walkable";
        const feet = hit && inLandblock(hit).map((value, axis) => (axis === 2 ? value + standingHeight : value));
        this.show([
            ...this.itemRows(item, hit),
            ...telelocRow(canStand && feet ? telelocOf(item.id, feet) : item.teleloc),
        ]);
    }

    showNote(note: Note): void {
        const subject = note.subject === null ? undefined : at(this.scene.items, note.subject);
        this.show([
            element("h2", {}, ...words(note.severity ? `${note.severity}: ${note.group}` : note.title)),
            ...(note.severity ? [element("small", {}, ...words(note.title))] : []),
            element("p", {}, ...words(note.text)),
            element("dl", {}, ...this.factRows(note.facts)),
            ...this.framesRow(note, subject),
            ...(subject ? this.itemRows(subject) : []),
            ...telelocRow(note.teleloc),
        ]);
    }

    showPlace({ holder, wrongCell, depth, coordinates, teleloc }: Place): void {
        const facts: Facts = [
            ["point", pointText(coordinates)],
            ["in", holder ?? "no cell of this scene"],
        ];
        if (wrongCell) facts.push(["not in", wrongCell]);
        if (depth) facts.push(["height", `${pointText([depth])} m under the ground`]);
        this.show([element("h2", {}, "The place"), element("dl", {}, ...this.factRows(facts)), ...telelocRow(teleloc)]);
    }

    /** Closing the card leaves the selection and its marks. */
    private setOpen(open: boolean): void {
        this.card.hidden = !open;
        this.opener.hidden = open;
    }

    private show(rows: HTMLElement[]): void {
        const onclick = (): void => {
            this.setOpen(false);
            this.opener.focus();
        };
        this.card.replaceChildren(element("button", { className: "close", ariaLabel: "Close", onclick }, "×"), ...rows);
        this.setOpen(true);
        this.card.scrollTop = 0;
        byId("status", HTMLElement).hidden = true;
    }

    /** Every position is relative to its own landblock, which needs saying only where a note has several. */
    private framesRow(note: Note, subject?: Item): HTMLElement[] {
        const owners = new Map<string, string>();
        for (const item of [
            ...(subject ? [subject] : []),
            ...note.marks.map((mark) => at(this.scene.items, mark.item)),
        ]) {
            const name = item.kind === "mover" ? "the mover" : item.id;
            if (!isCell(item) && !owners.has(this.index.landblockOf(item)))
                owners.set(this.index.landblockOf(item), name);
        }
        const toGo = /0x\w{4}/.exec(note.teleloc)?.[0];
        if (toGo !== undefined && owners.size > 0 && !owners.has(toGo)) owners.set(toGo, "the @teleloc line");
        const parts = [...owners].map(([landblock, name]) => `those of ${name} are in ${landblock}`);
        return parts.length > 1
            ? [element("small", {}, `Coordinates of several landblocks: ${parts.join("; ")}.`)]
            : [];
    }

    private itemRows(item: Item, hit?: Hit): HTMLElement[] {
        const facts = item.facts.filter(([, value]) => value !== item.id);
        if (item.cell !== null && !isCell(item)) {
            facts.push(["origin", `${pointText(item.origin)} in ${this.index.landblockOf(item)}`], ["cell", item.cell]);
        }
        const list = element("dl", {}, ...this.factRows([...facts, ...(hit ? this.hitFacts(hit) : [])]));
        const addRow = (heading: string, values: (Node | string)[]): void => {
            if (values.length > 0)
                list.append(element("dt", {}, heading), element("dd", { className: "links" }, ...values));
        };
        addRow(
            "listed in",
            item.cells.map((cell) => this.cellLink(cell)),
        );
        if (isCell(item)) {
            const listed = this.index.listedIn(item);
            const more = listed.length > maxListed ? [`and ${listed.length - maxListed} more`] : [];
            addRow(
                "opens into",
                this.index.neighboursOf(item).map((cell) => this.cellLink(cell)),
            );
            addRow("lists", [...this.objectLinks(listed.slice(0, maxListed)), ...more]);
            if (listed.length === 0) addRow("lists", ["no object"]);
        }
        return [element("h2", {}, ...words(nameOf(item))), list];
    }

    private hitFacts(hit: Hit): Facts {
        const { item, piece, mesh } = hit.placed;
        const facts = [...piece.facts];
        if (mesh.form === "polygons") {
            const { normal, polygon } = hit.face;
            const degrees = (Math.acos(Math.min(1, Math.abs(normal.z))) * 180) / Math.PI;
            facts.push(["polygon", String(polygon.id)]);
            const slope = slopeOf(normal, this.scene.floor_z);
            if (piece.layer !== "portal") facts.push(["face", `${slope}, ${degrees.toFixed(1)}°`]);
        }
        return [...facts, ["clicked at", `${pointText(inLandblock(hit))} in ${this.index.landblockOf(item)}`]];
    }

    /** A value that is the id of one of the scene's cells is a link. */
    private factRows(facts: Facts): HTMLElement[] {
        return facts.flatMap(([key, value]) => [
            element("dt", {}, key.replaceAll("_", " ")),
            element("dd", {}, ...(this.index.cell(value) ? [this.cellLink(value)] : words(value))),
        ]);
    }

    /** Like objects are told apart by where they are. */
    private objectLinks(objects: Item[]): HTMLElement[] {
        return objects.map((item) => {
            const hasTwin = objects.some((other) => other !== item && nameOf(other) === nameOf(item));
            return this.link(item, nameOf(item) + (hasTwin ? ` at ${pointText(item.origin, 1)}` : ""));
        });
    }

    private cellLink(id: string): HTMLElement {
        const cell = this.index.cell(id);
        return cell ? this.link(cell, id) : element("span", {}, id);
    }

    /** The card is made anew, so the focus goes to it and not back to the top of the page. */
    private link(item: Item, text: string): HTMLElement {
        const onclick = (): void => {
            this.choose(item);
            this.card.focus({ preventScroll: true });
        };
        return element("button", { className: "link", onclick }, text);
    }
}

function inLandblock({ point, placed }: Hit): number[] {
    return placed.item.corner.map((corner, axis) => point.getComponent(axis) - corner);
}

function telelocRow(line: string): HTMLElement[] {
    if (line === "") return [];
    const code = element("code", {}, ...words(line));
    const button = element("button", { onclick: () => void copy() }, "Copy");
    async function copy(): Promise<void> {
        try {
            await navigator.clipboard.writeText(line);
            button.textContent = "Copied";
        } catch {
            // A browser keeps the clipboard from a page that was served without HTTPS.
            getSelection()?.selectAllChildren(code);
            button.textContent = "Ctrl+C";
        }
    }
    return [element("div", { className: "teleloc" }, code, button)];
}
