// Where to look from, and where to cut, so that what a selection is about can be seen.
import { type Box3, Ray, Triangle, Vector3 } from "three";
import { facesOf, type Placed } from "./geometry";
import type { Hit, Layers } from "./layers";
import { at, type Item, type Point } from "./scene_data";

/** A point that ought to be seen, on or in an item that does not count as hiding it. */
export interface Sight {
    point: Vector3;
    item?: Item;
    /** Nor does anything within this. */
    inside?: Box3;
}

export interface Viewpoint {
    /** From the subject to the camera. */
    direction: Vector3;
    cut: number;
}

const up = new Vector3(0, 0, 1);
/** In metres: what is this near to a point is beside it, and not in front of it. */
const touching = 0.05;

/** The point of the pieces' surface that is nearest to `from`. */
export function nearestPoint(pieces: Placed[], from: Vector3): Vector3 | undefined {
    const points = pieces
        .flatMap(facesOf)
        .flatMap(({ corners }) =>
            corners
                .slice(2)
                .map((corner, i) =>
                    new Triangle(at(corners, 0), at(corners, i + 1), corner).closestPointToPoint(from, new Vector3()),
                ),
        );
    return points.sort((a, b) => a.distanceTo(from) - b.distanceTo(from))[0];
}

/** The middle of the box, and of its top and its four sides. */
export function sightsAllOver(box: Box3): Sight[] {
    const [middle, half] = [box.getCenter(new Vector3()), box.getSize(new Vector3()).multiplyScalar(0.5)];
    const inside = box.clone().expandByScalar(touching);
    const ways: Point[] = [
        [0, 0, 0],
        [0, 0, 1],
        [1, 0, 0],
        [-1, 0, 0],
        [0, 1, 0],
        [0, -1, 0],
    ];
    return ways.map((way) => ({ point: new Vector3(...way).multiply(half).add(middle), inside }));
}

/** Those near the present one come first, then steeper ones. */
export function directionsAround(present: Vector3): Vector3[] {
    const level = present.clone().setZ(0).normalize();
    return [0.9, 2.5].flatMap((rise) =>
        [0, 1, -1, 2, -2, 3, -3, 4].map((eighths) =>
            level
                .clone()
                .applyAxisAngle(up, (eighths * Math.PI) / 4)
                .setZ(rise)
                .normalize(),
        ),
    );
}

/**
 * The first of the candidates from which the most sights are clear. The camera is `distance` from `middle`, or with
 * `Infinity` looks along parallel rays.
 */
export function clearestViewpoint(
    layers: Layers,
    sights: Sight[],
    candidates: Viewpoint[],
    middle: Vector3,
    distance: number,
): Viewpoint {
    const isSeen = ({ point, item, inside }: Sight, { direction, cut }: Viewpoint): boolean => {
        const eye = Number.isFinite(distance)
            ? middle.clone().addScaledVector(direction, distance)
            : point.clone().addScaledVector(direction, 1000);
        const hides = (hit: Hit): boolean =>
            hit.distance < eye.distanceTo(point) - touching &&
            hit.placed.item !== item &&
            !inside?.containsPoint(hit.point) &&
            layers.isOpaque(hit.placed);
        return !layers.hits(new Ray(eye, point.clone().sub(eye).normalize()), cut).some(hides);
    };
    let best = { viewpoint: at(candidates, 0), seen: -1 };
    for (const viewpoint of candidates) {
        const seen = sights.filter((sight) => isSeen(sight, viewpoint)).length;
        if (seen > best.seen) best = { viewpoint, seen };
        if (seen === sights.length) break;
    }
    return best.viewpoint;
}
