// Takes the terrain out of the rooms that it passes through. A mover in a room never meets it, and it would hide them.
import { Box3, Plane, Vector3 } from "three";
import { type Placed, volumeOf } from "./geometry";
import { at, type Point, type Polygon } from "./scene_data";

/** In metres. Terrain that is level with a floor stays, and the floor is drawn over it. */
const clearance = 0.02;
/** In metres. Pieces that only met would show cracks, where a corner of one is on a side of another. */
const overlap = 0.01;

/** The part on the plane's positive side, which may have no corners. Its new side is not a side of the terrain. */
function clipped(polygon: Polygon, plane: Plane): Polygon {
    const corners: Point[] = [];
    const cutSides: boolean[] = [];
    polygon.corners.forEach((corner, i) => {
        const from = new Vector3(...corner);
        const to = new Vector3(...at(polygon.corners, (i + 1) % polygon.corners.length));
        const [a, b] = [plane.distanceToPoint(from), plane.distanceToPoint(to)];
        const isCut = polygon.cutSides?.[i] ?? false;
        if (a >= 0) {
            corners.push(corner);
            cutSides.push(isCut);
        }
        if (a >= 0 !== b >= 0) {
            corners.push(from.lerp(to, a / (a - b)).toArray());
            cutSides.push(isCut || a >= 0);
        }
    });
    return { id: polygon.id, corners, cutSides };
}

/** Convex pieces of what lies outside the volume. */
function outside(polygon: Polygon, volume: Plane[]): Polygon[] {
    if (volume.reduce(clipped, polygon).corners.length < 3) return [polygon];
    let rest = polygon;
    return volume.flatMap((side) => {
        const piece = clipped(rest, new Plane(side.normal.clone().negate(), overlap - side.constant));
        rest = clipped(rest, side);
        return piece.corners.length >= 3 ? [piece] : [];
    });
}

/** The 24 m squares of the scene that the box reaches. */
function squaresOf({ min, max }: Box3): string[] {
    const squares: string[] = [];
    const most = 16;
    for (let x = Math.floor(min.x / 24); x <= Math.min(max.x / 24, min.x / 24 + most); x++) {
        for (let y = Math.floor(min.y / 24); y <= Math.min(max.y / 24, min.y / 24 + most); y++)
            squares.push(`${x} ${y}`);
    }
    return squares;
}

/** Changes the terrain's meshes, each of which is used once. */
export function cutRoomsOutOfTerrain(pieces: Placed[]): void {
    const grounds = new Map<string, Placed>();
    for (const placed of pieces) {
        const middle = placed.bounds.getCenter(new Vector3());
        if (placed.item.kind === "landcell") grounds.set(at(squaresOf(new Box3(middle, middle)), 0), placed);
    }
    for (const room of pieces.filter(({ piece }) => piece.layer === "room")) {
        for (const square of squaresOf(room.bounds)) {
            const ground = grounds.get(square);
            if (ground === undefined || ground.bounds.max.z <= room.bounds.min.z + clearance) continue;
            if (!ground.bounds.intersectsBox(room.bounds)) continue;
            const intoGround = ground.matrix.clone().invert();
            const volume = volumeOf(room).map((side) => side.applyMatrix4(intoGround));
            ground.mesh.polygons = ground.mesh.polygons.flatMap((polygon) => outside(polygon, volume));
        }
    }
}
