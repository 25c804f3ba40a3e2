// The card that tells about what is selected.
import { byId, element } from "./dom";
import { slopeOf } from "./geometry";
import type { Hit } from "./layers";
import { type Facts, isCell, type Item, type Note } from "./scene_data";

/** How far above a floor the client puts the feet of someone who stands on it, in metres. */
const standingHeight = 0.005;

export interface DetailsActions {
    close(): void;
    /** What a click on that cell's id does, if the cell is in the scene. */
    goTo(cell: string): (() => void) | undefined;
}

export class Details {
    private readonly card = byId("details", HTMLElement);
    private readonly hint = byId("status", HTMLElement);

    constructor(private readonly floorZ: number, private readonly actions: DetailsActions) {}

    hide(): void {
        this.card.hidden = true;
        this.card.replaceChildren();
    }

    showItem(item: Item, hit?: Hit): void {
        const canStand = hit && isCell(item) && slopeOf(hit.face.normal, this.floorZ) === "walkable";
        this.show([...this.itemRows(item, hit), ...telelocRow(canStand ? telelocAt(hit) : item.teleloc)]);
    }

    showNote(note: Note, subject?: Item): void {
        this.show([
            element("h2", {}, note.severity ? `${note.severity}: ${note.group}` : note.title),
            ...(note.severity ? [element("small", {}, note.title)] : []),
            element("p", {}, note.text),
            element("dl", {}, ...factRows(note.facts)),
            ...(subject ? this.itemRows(subject) : []),
            ...telelocRow(note.teleloc),
        ]);
    }

    private show(rows: HTMLElement[]): void {
        const onclick = (): void => this.actions.close();
        this.card.replaceChildren(element("button", { className: "close", ariaLabel: "Close", onclick }, "×"), ...rows);
        this.card.hidden = false;
        this.hint.hidden = true;
    }

    private itemRows(item: Item, hit?: Hit): HTMLElement[] {
        const facts = item.facts.filter(([, value]) => value !== item.id);
        if (item.cell !== null && !isCell(item) && item.kind !== "mover") {
            facts.push(["origin", pointText(item.origin)]);
        }
        const list = element("dl", {}, ...factRows([...facts, ...(hit ? this.hitFacts(hit) : [])]));
        if (item.cell !== null && !isCell(item)) list.append(...this.cellsRow("cell", [item.cell]));
        if (item.cells.length > 0) list.append(...this.cellsRow("listed in", item.cells));
        return [element("h2", {}, `${item.kind} ${item.id}`), list];
    }

    private hitFacts(hit: Hit): Facts {
        const { piece, mesh } = hit.placed;
        const facts = [...piece.facts];
        if (mesh.form === "polygons") {
            const { normal, polygon } = hit.face;
            const degrees = (Math.acos(Math.min(1, Math.abs(normal.z))) * 180) / Math.PI;
            facts.push(["polygon", String(polygon.id)]);
            const slope = slopeOf(normal, this.floorZ);
            if (piece.layer !== "portal") facts.push(["face", `${slope}, ${degrees.toFixed(1)}°`]);
        }
        return [...facts, ["clicked at", pointText(inLandblock(hit))]];
    }

    private cellsRow(heading: string, cells: string[]): HTMLElement[] {
        const links = cells.map((cell) => {
            const onclick = this.actions.goTo(cell);
            return onclick ? element("button", { className: "cell", onclick }, cell) : `${cell} `;
        });
        return [element("dt", {}, heading), element("dd", {}, ...links)];
    }
}

function factRows(facts: Facts): HTMLElement[] {
    return facts.flatMap(([key, value]) => [element("dt", {}, key.replaceAll("_", " ")), element("dd", {}, value)]);
}

function pointText(point: number[]): string {
    return point.map((value) => Number(value.toFixed(3))).join(", ");
}

function inLandblock({ point, placed }: Hit): number[] {
    return placed.item.corner.map((corner, axis) => point.getComponent(axis) - corner);
}

function telelocAt(hit: Hit): string {
    const feet = inLandblock(hit).map((value, axis) => (axis === 2 ? value + standingHeight : value).toFixed(6));
    return `@teleloc ${hit.placed.item.id} [${feet.join(" ")}] 1.000000 0.000000 0.000000 0.000000`;
}

function telelocRow(line: string): HTMLElement[] {
    if (line === "") return [];
    const code = element("code", {}, line);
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
