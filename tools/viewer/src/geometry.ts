// Pieces as polygons in the scene's coordinates, and as buffers to draw.
import { Box3, BufferAttribute, BufferGeometry, Matrix4, Quaternion, Vector3 } from "three";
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
const sun = new Vector3(-0.5, -0.75, 0.45).normalize();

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

export function slopeOf(normal: Vector3, floorZ: number): Slope {
    if (normal.z >= floorZ) return "walkable";
    if (normal.z > wallZ) return "too steep";
    return normal.z < -wallZ ? "ceiling" : "wall";
}

/** Of a sphere or cylinder, only the rims and the lines in the planes of its axes are drawn. */
function isOutline(mesh: MeshData, { corners }: Polygon, from: number, to: number): boolean {
    if (mesh.form !== "round" || corners.length > 4) return true;
    return at(corners, from).some((value, axis) => value === 0 && at(corners, to)[axis] === 0);
}

/** The sides of a face that are worth a line, as pairs of positions in its corners. */
export function sidesOf(mesh: MeshData, polygon: Polygon): [number, number][] {
    return polygon.corners
        .map((_, from): [number, number] => [from, (from + 1) % polygon.corners.length])
        .filter(([from, to]) => isOutline(mesh, polygon, from, to));
}

/** From 0 to 1. Whatever can be stood on is lighter than anything that cannot. */
function brightnessOf(normal: Vector3, slope: Slope): number {
    const lit = normal.dot(sun);
    return slope === "walkable" ? Math.min(1, 0.86 + 0.26 * lit) : 0.58 + 0.14 * lit;
}

/**
 * All the pieces in one buffer, so that a layer is drawn in two calls however many models it has. The attribute `look`
 * is a face's brightness, and whether it is hatched.
 */
export function merge(pieces: Placed[], floorZ: number): { faces: BufferGeometry; edges: BufferGeometry } {
    let cornerCount = 0;
    let polygonCount = 0;
    for (const { mesh } of pieces) {
        polygonCount += mesh.polygons.length;
        for (const polygon of mesh.polygons) cornerCount += polygon.corners.length;
    }
    const positions = new Float32Array(3 * cornerCount);
    const looks = new Uint8Array(4 * cornerCount);
    const triangles = new Uint32Array(3 * (cornerCount - 2 * polygonCount));
    const lines = new Uint32Array(2 * cornerCount);
    let [first, triangleEnd, lineEnd] = [0, 0, 0];

    for (const placed of pieces) {
        for (const { polygon, corners, normal } of facesOf(placed)) {
            const slope = slopeOf(normal, floorZ);
            const hatched = slope === "too steep" && placed.mesh.form === "polygons";
            const look = [255 * brightnessOf(normal, slope), hatched ? 255 : 0];
            corners.forEach((corner, i) => {
                corner.toArray(positions, 3 * (first + i));
                looks.set(look, 4 * (first + i));
                if (i < 2) return;
                triangles.set([first, first + i - 1, first + i], triangleEnd);
                triangleEnd += 3;
            });
            // A room's ceiling is seen through from above, where its lines would only hide the floor.
            if (placed.piece.layer !== "room" || slope !== "ceiling") {
                for (const [from, to] of sidesOf(placed.mesh, polygon)) {
                    lines[lineEnd++] = first + from;
                    lines[lineEnd++] = first + to;
                }
            }
            first += corners.length;
        }
    }

    const position = new BufferAttribute(positions, 3);
    const look = new BufferAttribute(looks, 4, true);
    const indexed = (indices: Uint32Array): BufferGeometry =>
        new BufferGeometry()
            .setAttribute("position", position)
            .setAttribute("look", look)
            .setIndex(new BufferAttribute(indices, 1));
    return { faces: indexed(triangles), edges: indexed(lines.slice(0, lineEnd)) };
}
