// Finding a scene's cells by id, what each lists and opens into, and where its landblocks lie.
import { Vector3 } from "three";
import { isCell, type Item, type SceneData } from "./scene_data";

const landblockSize = 192;

/** "0x7F7F0105", or with 4 digits "0x7F7F". */
export function idText(id: number, digits = 8): string {
    return `0x${id.toString(16).toUpperCase().padStart(digits, "0")}`;
}

export class SceneIndex {
    private readonly cells: Map<string, Item>;
    private readonly lists = new Map<string, Item[]>();
    private readonly origin: number;

    constructor(scene: SceneData) {
        this.origin = Number(scene.landblock);
        this.cells = new Map(scene.items.filter(isCell).map((item) => [item.id, item]));
        for (const item of scene.items) {
            if (item.kind === "client") continue;
            for (const cell of item.cells) {
                if (this.lists.get(cell)?.push(item) === undefined) this.lists.set(cell, [item]);
            }
        }
    }

    cell(id: string): Item | undefined {
        return this.cells.get(id);
    }

    hasLandblock(landblock: number): boolean {
        return [...this.cells.keys()].some((id) => Number(id) >>> 16 === landblock);
    }

    roomsOf(landblock: number): Item[] {
        return [...this.cells.values()].filter(({ kind, id }) => kind === "room" && Number(id) >>> 16 === landblock);
    }

    /** The objects that a mover in that cell is tested against, as far as the scene has them. */
    listedIn(cell: Item): Item[] {
        return this.lists.get(cell.id) ?? [];
    }

    /** What a room's portals lead to, each once: ids, "outdoors" or "nowhere". */
    neighboursOf(room: Item): string[] {
        const facts = room.pieces.flatMap((piece) => piece.facts);
        return [...new Set(facts.filter(([key]) => key === "leads_to").map(([, value]) => value))];
    }

    /** In the scene. The landblock need not be part of it. */
    cornerOf(landblock: number): Vector3 {
        const [east, north] = [(landblock >> 8) - (this.origin >> 8), (landblock & 0xff) - (this.origin & 0xff)];
        return new Vector3(east, north, 0).multiplyScalar(landblockSize);
    }

    /** The one that its coordinates are in. */
    landblockOf(item: Item): string {
        return idText(this.origin + (0x100 * item.corner[0] + item.corner[1]) / landblockSize, 4);
    }

    /** The id of the landcell under a point of the scene. */
    landcellUnder(point: Vector3): number {
        const [x, y] = [
            8 * (this.origin >> 8) + Math.floor(point.x / 24),
            8 * (this.origin & 0xff) + Math.floor(point.y / 24),
        ];
        return ((x >> 3) * 0x100 + (y >> 3)) * 0x10000 + 8 * (x & 7) + (y & 7) + 1;
    }
}
