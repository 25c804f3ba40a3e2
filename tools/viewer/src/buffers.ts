// Many pieces in one buffer, so that a layer is drawn in one call however many models it has.
import { BufferAttribute, BufferGeometry, Vector3 } from "three";
import { facesOf, isOutlined, type Placed, type Slope, slopeOf } from "./geometry";
import { at } from "./scene_data";

export interface Merged {
    /**
     * The attribute `look` is a face's brightness and whether it is hatched. Each component of `inset` falls to 0 along
     * one side of the triangle if that side is outlined, and is 1 throughout if not.
     */
    faces: BufferGeometry;
    /** The sides of the vertical faces, which are all that can be seen of them from above. */
    wallLines: BufferGeometry;
}

const sun = new Vector3(-0.5, -0.75, 0.45).normalize();

/** From 0 to 1. Whatever can be stood on is lighter than anything that cannot. */
function brightnessOf(normal: Vector3, slope: Slope): number {
    const lit = normal.dot(sun);
    return slope === "walkable" ? Math.min(1, 0.86 + 0.26 * lit) : 0.6 + 0.14 * lit;
}

export function merge(pieces: Placed[], floorZ: number): Merged {
    let vertexCount = 0;
    for (const { mesh } of pieces) {
        for (const polygon of mesh.polygons) vertexCount += 3 * (polygon.corners.length - 2);
    }
    const positions = new Float32Array(3 * vertexCount);
    const looks = new Uint8Array(4 * vertexCount);
    const insets = new Uint8Array(4 * vertexCount).fill(255);
    const wallLines: number[] = [];

    let first = 0;
    for (const placed of pieces) {
        const { mesh } = placed;
        for (const { polygon, corners, normal } of facesOf(placed)) {
            const slope = slopeOf(normal, floorZ);
            const hatched = slope === "too steep" && mesh.form === "polygons";
            const look = [255 * brightnessOf(normal, slope), hatched ? 255 : 0];
            for (let last = 2; last < corners.length; last++, first += 3) {
                const triangle = [0, last - 1, last];
                triangle.forEach((corner, i) => {
                    at(corners, corner).toArray(positions, 3 * (first + i));
                    looks.set(look, 4 * (first + i));
                    const next = (i + 1) % 3;
                    const isSide = at(triangle, next) === (corner + 1) % corners.length;
                    if (!isSide || !isOutlined(mesh, polygon, corner)) return;
                    insets[4 * (first + i) + i] = insets[4 * (first + next) + i] = 0;
                    if (slope === "wall") wallLines.push(first + i, first + next);
                });
            }
        }
    }

    const attributes = {
        position: new BufferAttribute(positions, 3),
        look: new BufferAttribute(looks, 4, true),
        inset: new BufferAttribute(insets, 4, true),
    };
    const geometry = (): BufferGeometry => Object.assign(new BufferGeometry(), { attributes });
    return { faces: geometry(), wallLines: geometry().setIndex(wallLines) };
}
