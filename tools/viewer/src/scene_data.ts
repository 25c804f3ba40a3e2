// The scene as tools/scene/page.cpp writes it. Lengths are in metres; x is east, y north and z up.

export type Point = [x: number, y: number, z: number];
export type Facts = [key: string, value: string][];

export type LayerName =
    | "terrain" | "water" | "room" | "portal" | "building" | "bsp" | "cylsphere" | "sphere"
    | "shapeless" | "inert" | "leftover" | "server" | "hook" | "before" | "reached" | "one_way" | "hole"
    | "client" | "mover" | "path" | "blocker";

export interface LayerStyle {
    label: string;
    color: string;
    opacity: number;
}

/** Convex, and counter-clockwise seen from its front. */
export interface Polygon {
    id: number;
    corners: Point[];
}

export interface MeshData {
    /** Only those of the form "polygons" are polygons of the game. */
    form: "polygons" | "box" | "round";
    polygons: Polygon[];
}

/** As the page stores it. A polygon is its id and then its corners' positions in `vertices`. */
interface PackedMesh {
    form: MeshData["form"];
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

export interface SceneData {
    title: string;
    /** The least z of the normal of a face that one can stand on. */
    floor_z: number;
    layers: Record<LayerName, LayerStyle>;
    meshes: MeshData[];
    items: Item[];
    notes: Note[];
    opening_note: number | null;
    left_out: string[];
}

export function parseScene(json: string): SceneData {
    const packed = JSON.parse(json) as Omit<SceneData, "meshes"> & { meshes: PackedMesh[] };
    const meshes = packed.meshes.map(({ form, vertices, polygons }) => ({
        form,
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
