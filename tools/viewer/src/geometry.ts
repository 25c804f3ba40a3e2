// Pieces as polygons in the scene's coordinates.
import { Box3, Matrix4, Plane, Quaternion, Vector3 } from "three";
import { at, type Item, type MeshData, type Piece, type Polygon, type SceneData } from "./scene_data";

/** A piece with what drawing and picking it take. */
export interface Placed {
    item: Item;
    piece: Piece;
    mesh: MeshData;
    matrix: Matrix4;
    bounds: Box3;
}

export interface Face {
    polygon: Polygon;
    corners: Vector3[];
    normal: Vector3;
}

export type Slope = "walkable" | "too steep" | "wall" | "ceiling";

/** A face whose normal has less z than this, either way, counts as vertical. */
const wallZ = 0.05;

export function placeAll(scene: SceneData): Map<Item, Placed[]> {
    const boxes = scene.meshes.map((mesh) =>
        new Box3().setFromArray(mesh.polygons.flatMap((polygon) => polygon.corners.flat())),
    );
    const place = (item: Item, piece: Piece): Placed => {
        const { x, y, z, w } = piece.rotation ?? { x: 0, y: 0, z: 0, w: 1 };
        const matrix = new Matrix4().compose(
            new Vector3(...piece.origin).add(new Vector3(...item.corner)),
            new Quaternion(x, y, z, w),
            new Vector3(...(piece.scale ?? [1, 1, 1])),
        );
        const bounds = at(boxes, piece.mesh).clone().applyMatrix4(matrix);
        return { item, piece, mesh: at(scene.meshes, piece.mesh), matrix, bounds };
    };
    return new Map(scene.items.map((item) => [item, item.pieces.map((piece) => place(item, piece))]));
}

export function originOf(item: Item): Vector3 {
    return new Vector3(...item.origin).add(new Vector3(...item.corner));
}

export function boundsOf(pieces: Placed[]): Box3 {
    return pieces.reduce((box, placed) => box.union(placed.bounds), new Box3());
}

export function facesOf({ mesh, matrix }: Placed): Face[] {
    const [a, b] = [new Vector3(), new Vector3()];
    return mesh.polygons.map((polygon) => {
        const corners = polygon.corners.map((corner) => new Vector3(...corner).applyMatrix4(matrix));
        const first = at(corners, 0);
        const normal = new Vector3();
        for (let i = 2; i < corners.length; i++) {
            normal.add(a.subVectors(at(corners, i - 1), first).cross(b.subVectors(at(corners, i), first)));
        }
        return { polygon, corners, normal: normal.normalize() };
    });
}

/** Of a room's walls: the planes on whose positive side it is, with those of its box, since a volume can be open. */
export function volumeOf({ mesh, matrix }: Placed): Plane[] {
    const { min, max } = new Box3().setFromArray(mesh.polygons.flatMap((polygon) => polygon.corners.flat()));
    const box = [0, 1, 2].flatMap((axis) => {
        const along = new Vector3().setComponent(axis, 1);
        return [new Plane(along, -min.getComponent(axis)), new Plane(along.clone().negate(), max.getComponent(axis))];
    });
    const own = (mesh.volume ?? []).map(({ normal, d }) => new Plane(new Vector3(...normal), d));
    return [...own, ...box].map((plane) => plane.applyMatrix4(matrix));
}

export function slopeOf(normal: Vector3, floorZ: number): Slope {
    if (normal.z >= floorZ) return "walkable";
    if (normal.z > wallZ) return "too steep";
    return normal.z < -wallZ ? "ceiling" : "wall";
}

/** Whether the side from that corner to the next is worth a line. A round shape has a few, along its axes. */
export function isOutlined(mesh: MeshData, { corners, cutSides }: Polygon, from: number): boolean {
    if (cutSides?.[from]) return false;
    if (mesh.form !== "round" || corners.length > 4) return true;
    const next = at(corners, (from + 1) % corners.length);
    return at(corners, from).some((value, axis) => value === 0 && next[axis] === 0);
}
