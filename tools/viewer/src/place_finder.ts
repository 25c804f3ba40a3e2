// From a place as it was written to a point of the scene, and the cell that it is really in.
import { Ray, Vector3 } from "three";
import type { Layers } from "./layers";
import { readPlace, type Rotation } from "./pasted_place";
import { idText, type SceneIndex } from "./scene_index";
import { isIndoors, type Item } from "./scene_data";

export interface Place {
    /** As it was typed, for the address. */
    text: string;
    /** In the scene. */
    point: Vector3;
    /** Nothing if it is in no cell of the scene. */
    cell: Item | undefined;
    /** The cell that was written, if one was and the point is not in it. */
    wrongCell: string | undefined;
    teleloc: string;
    /** In the landblock of `teleloc`. */
    coordinates: number[];
}

/** In metres. A point that is further than this from everything would be shown in an empty view. */
const maxDistance = 100;
/** The client goes by the centre of a player's foot. */
const footHeight = 0.475;
const down = new Vector3(0, 0, -1);

export function telelocOf(cell: string, coordinates: number[], rotation: Rotation = [1, 0, 0, 0]): string {
    const fixed = (values: number[]): string => values.map((value) => (value + 0).toFixed(6)).join(" ");
    return `@teleloc ${cell} [${fixed(coordinates)}] ${fixed(rotation)}`;
}

function namesCell(id: number): boolean {
    const low = id % 0x10000;
    return (low >= 1 && low <= 0x40) || (low >= 0x100 && low < 0xfffe);
}

function isOnMap(id: number): boolean {
    const low = id % 0x10000;
    return id >>> 24 < 0xff && ((id >>> 16) & 0xff) < 0xff && (namesCell(id) || low === 0 || low >= 0xfffe);
}

export class PlaceFinder {
    constructor(
        private readonly index: SceneIndex,
        private readonly layers: Layers,
    ) {}

    /** A string says why the text is no place of this scene. Nothing if it does not look like a place at all. */
    find(text: string): Place | string | undefined {
        const written = readPlace(text);
        if (typeof written !== "object") return written && `That is not clearly a place: ${written}.`;
        const ids = written.ids.filter(isOnMap);
        const id = ids.find((one) => this.index.cell(idText(one))) ?? ids[0];
        if (id === undefined) return "That place does not begin with the id of a cell or a landblock.";

        const [x, y, z] = written.point;
        const point = new Vector3(x, y, z ?? 0).add(this.index.cornerOf(id >>> 16));
        if (z === undefined) {
            const ground = this.groundUnder(point.clone().setZ(1e5), (item) => item.kind === "landcell");
            if (ground === undefined) return "This scene has no terrain at those coordinates.";
            point.z = Math.round(1000 * ground.point.z) / 1000;
        }
        const distance = this.layers.distanceTo(point);
        if (distance > maxDistance) return `That point is ${Math.round(distance)} m from anything in this scene.`;

        const stated = namesCell(id) ? idText(id) : undefined;
        const cell = this.cellHolding(point, stated);
        const named = cell?.id ?? stated ?? idText(this.index.landcellUnder(point));
        const coordinates = point
            .clone()
            .sub(this.index.cornerOf(Number(named) >>> 16))
            .toArray();
        const wrongCell = stated === cell?.id ? undefined : stated;
        return { text, point, cell, wrongCell, coordinates, teleloc: telelocOf(named, coordinates, written.rotation) };
    }

    private groundUnder(point: Vector3, isWanted: (item: Item) => boolean): { point: Vector3 } | undefined {
        return this.layers.hitsOnAnything(new Ray(point, down)).find(({ placed }) => isWanted(placed.item));
    }

    /** The stated room comes first, then any other, and then the landcell unless the point is in a dungeon's void. */
    private cellHolding(point: Vector3, stated: string | undefined): Item | undefined {
        const foot = point.clone().setZ(point.z + footHeight);
        const rooms = this.layers.roomsHolding(foot);
        // A room's volume can reach past its walls, and there it has no floor.
        const room =
            rooms.find(({ id }) => id === stated) ??
            rooms.find((one) => this.groundUnder(foot, (item) => item === one));
        if (room !== undefined) return room;
        const landcell = this.index.cell(idText(this.index.landcellUnder(point)));
        const statedCell = this.index.cell(stated ?? "");
        const isUnderground = this.groundUnder(foot, (item) => item === landcell) === undefined;
        return statedCell && isIndoors(statedCell) && isUnderground ? undefined : landcell;
    }
}
