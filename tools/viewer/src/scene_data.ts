// The scene as tools/scene/page.cpp writes it. Lengths are in metres; x is east, y north and z up.

export type Point = [x: number, y: number, z: number];
export type Facts = [key: string, value: string][];

export type LayerName =
    | "terrain" | "water" | "room" | "portal" | "building" | "bsp" | "cylsphere" | "sphere"
    | "shapeless" | "inert" | "leftover" | "server" | "hook" | "before" | "reached" | "one_way" | "hole"
    | "client" | "mover" | "path" | "blocker" | "ground";

export interface LayerStyle {
    label: string;
    color: string;
    opacity: number;
}

/** Convex, and counter-clockwise seen from its front. */
export interface Polygon {
    id: number;
    corners: Point[];
    /** For a piece that the page has cut out of one: whether the side from each corner to the next is a cut. */
    cutSides?: boolean[];
}

export interface MeshData {
    /** Only those of the form "polygons" are polygons of the game. */
    form: "polygons" | "box" | "round";
    polygons: Polygon[];
    /** Of a room's walls: the room is on the positive side of them all. */
    volume?: { normal: Point; d: number }[];
}

/** As the page stores it. A polygon is its id and then its corners' positions in `vertices`. */
interface PackedMesh {
    form: MeshData["form"];
    volume?: MeshData["volume"];
    vertices: Point[];
    polygons: [id: number, ...corners: number[]][];
}

export interface Piece {
    mesh: number;
    layer: LayerName;
    /** In its item's landblock. */
    origin: Point;
    rotation?: { w: number; x: number; y: number; z: number };
    scale?: Point;
    facts: Facts;
}

export interface Item {
    kind: string;
    id: string;
    /** The cell that it is, or is in. */
    cell: string | null;
    /** Where its landblock's corner is in the scene. */
    corner: Point;
    origin: Point;
    teleloc: string;
    /** The cells that list it. */
    cells: string[];
    facts: Facts;
    pieces: Piece[];
}

export interface Mark {
    item: number;
    label: string;
    framed: boolean;
    color?: LayerName;
}

export interface Note {
    group: string;
    severity: string;
    title: string;
    text: string;
    teleloc: string;
    subject: number | null;
    facts: Facts;
    marks: Mark[];
}

export interface Run {
    name: string;
    body: { center: Point; radius: number }[];
    /** At least two, in order. The origin is in the scene. */
    moments: [seconds: number, origin: Point, indoors: boolean][];
    events: { seconds: number; note: number }[];
}

export interface SceneData {
    title: string;
    /** The one whose corner is the scene's origin. */
    landblock: string;
    /** The least z of the normal of a face that one can stand on. */
    floor_z: number;
    layers: Record<LayerName, LayerStyle>;
    meshes: MeshData[];
    items: Item[];
    notes: Note[];
    runs: Run[];
    opening_note: number | null;
    left_out: string[];
}

export function parseScene(json: string): SceneData {
    const packed = JSON.parse(json) as Omit<SceneData, "meshes"> & { meshes: PackedMesh[] };
    const meshes = packed.meshes.map(({ form, volume, vertices, polygons }) => ({
        form,
        volume,
        polygons: polygons.map(([id, ...corners]) => ({ id, corners: corners.map((index) => at(vertices, index)) })),
    }));
    return { ...packed, meshes };
}

export function at<T>(list: readonly T[], index: number): T {
    const found = list[index];
    if (found === undefined) throw new RangeError(`the scene has no entry ${index}`);
    return found;
}

export function isCell(item: Item): boolean {
    return item.kind === "landcell" || item.kind === "room";
}

export function isIndoors(item: Item): boolean {
    return item.cell !== null && (Number(item.cell) & 0xffff) >= 0x100;
}

/** "static 0x02000006", or with a server's name for it "Door, server 0x0200000E". */
export function nameOf(item: Item): string {
    const name = item.facts.find(([key]) => key === "name")?.[1];
    return `${name === undefined ? "" : `${name}, `}${item.kind} ${item.id}`;
}
