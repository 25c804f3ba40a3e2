// From a place as it was written to a point of the scene, and the cell that it is really in.
import { Ray, Vector3 } from "three";
import type { Layers } from "./layers";
import { readPlace, type Rotation } from "./pasted_place";
import { idText, type SceneIndex } from "./scene_index";
import { type Item } from "./scene_data";

export interface Place {
    /** In the scene. */
    point: Vector3;
    /** The id of the cell that holds it, and that cell if the scene has it. */
    holder: string | undefined;
    cell: Item | undefined;
    /** The cell that was written, if one was and the point is not in it. */
    wrongCell: string | undefined;
    /** In metres, if it is outdoors and under the terrain. */
    depth: number | undefined;
    teleloc: string;
    /** In the landblock of `teleloc`. */
    coordinates: number[];
}

/** In metres. A point that is further than this from everything would be shown in an empty view. */
const maxDistance = 100;
/** The client goes by the centre of a player's foot. */
const footHeight = 0.475;
/** How far above a floor the client puts the feet of someone who stands on it, in metres. */
export const standingHeight = 0.005;
/** In metres. Water lets a player sink by nearly as much. */
const leastDepth = 1;
const down = new Vector3(0, 0, -1);

export function telelocOf(cell: string, coordinates: number[], rotation: Rotation = [1, 0, 0, 0]): string {
    const fixed = (values: number[]): string => values.map((value) => (value + 0).toFixed(6)).join(" ");
    return `@teleloc ${cell} [${fixed(coordinates)}] ${fixed(rotation)}`;
}

function namesCell(id: number): boolean {
    const low = id % 0x10000;
    return (low >= 1 && low <= 0x40) || (low >= 0x100 && low < 0xfffe);
}

function isSeenOutside(room: Item): boolean {
    return room.facts.some(([key]) => key === "seen_outside");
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
        const ground = this.terrainAt(point);
        if (z === undefined && ground !== undefined) point.z = Math.round(1000 * ground) / 1000;
        const distance = this.layers.distanceTo(point);
        if (distance > maxDistance || (z ?? ground) === undefined) {
            if (!this.index.hasLandblock(id >>> 16)) return `This scene lacks landblock ${idText(id >>> 16, 4)}.`;
            if (z === undefined) return "This scene has no terrain at those coordinates.";
            return `That point is ${Math.round(distance)} m from anything in this scene.`;
        }

        const stated = namesCell(id) ? idText(id) : undefined;
        const holder = this.cellHolding(point, stated, ground);
        const named = holder ?? stated ?? idText(this.index.landcellUnder(point));
        const coordinates = point.clone().sub(this.index.cornerOf(Number(named) >>> 16)).toArray();
        const cell = this.index.cell(holder ?? "");
        const isBuried = cell?.kind === "landcell" && ground !== undefined && ground - point.z > leastDepth;
        return {
            point,
            holder,
            cell,
            wrongCell: stated === holder ? undefined : stated,
            depth: isBuried ? ground - point.z : undefined,
            coordinates,
            teleloc: telelocOf(named, coordinates, written.rotation),
        };
    }

    private floorUnder(point: Vector3, isWanted: (item: Item) => boolean): number | undefined {
        return this.layers.hitsOnAnything(new Ray(point, down)).find(({ placed }) => isWanted(placed.item))?.point.z;
    }

    private terrainAt(point: Vector3): number | undefined {
        return this.floorUnder(point.clone().setZ(1e5), (item) => item.kind === "landcell");
    }

    /** In the order of `locate` in libphysics/world/locate.cpp, as far as the scene can tell. */
    private cellHolding(point: Vector3, stated: string | undefined, ground: number | undefined): string | undefined {
        const isAboveTerrain = ground !== undefined && point.z + footHeight > ground;
        const statedRoom = Number(stated) % 0x10000 >= 0x100;
        const offers = [footHeight, standingHeight].flatMap((height) => {
            const raised = point.clone().setZ(point.z + height);
            return this.layers.roomsHolding(raised).map((room) => ({ room, raised }));
        });
        // A room's volume can reach past its walls, and there it has no floor.
        const mayOffer = ({ room, raised }: (typeof offers)[number]): boolean =>
            statedRoom || this.floorUnder(raised, (item) => item === room) !== undefined;
        const offer = offers.find(({ room }) => room.id === stated) ?? offers.find(mayOffer);
        if (offer !== undefined) return offer.room.id;

        const room = this.index.cell(stated ?? "");
        const hasWayOut = this.index.roomsOf(Number(stated) >>> 16).some(isSeenOutside);
        const isOutdoors = !statedRoom || (room && isSeenOutside(room)) || (hasWayOut && isAboveTerrain);
        return isOutdoors ? idText(this.index.landcellUnder(point)) : undefined;
    }
}
