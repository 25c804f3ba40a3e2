// The scene's pieces by layer: drawing them, hiding them, and finding what a ray meets.
import { type Box3, Group, LineSegments, Mesh, Plane, Ray, Vector3 } from "three";
import { merge } from "./buffers";
import { boundsOf, type Face, facesOf, originOf, type Placed, placeAll, volumeOf } from "./geometry";
import { materialOf, uncut } from "./materials";
import { at, type Item, type LayerName, type SceneData } from "./scene_data";
import { onlyFromAbove } from "./stage";
import { cutRoomsOutOfTerrain } from "./terrain_holes";

export interface Layer {
    name: LayerName;
    pieces: Placed[];
    group: Group;
}

export interface Hit {
    placed: Placed;
    face: Face;
    point: Vector3;
    distance: number;
}

/** In metres. */
const overviewRadius = 3000;

/** What a walk is about is never cut away, and shows through what is in front of it. */
const alwaysSeen: LayerName[] = ["mover", "path", "blocker", "hole"];

/** Floors are often level with the terrain, and a client's shapes with retail's. */
const priorities: Partial<Record<LayerName, number>> = {
    terrain: -5,
    water: -5,
    building: -3,
    room: -2,
    blocker: 1,
    ground: 1,
};

/** A room's faces look inwards, so without their backs it can be seen into from any side. */
export function isFrontOnly(layer: LayerName): boolean {
    return layer === "room";
}

export class Layers {
    readonly root = new Group();
    /** In the legend's order. Those without pieces are left out. */
    readonly all: Layer[];
    /** The height above which nothing is drawn. */
    readonly cut = { value: uncut };
    /** The same height, for three.js's own materials. */
    readonly cutPlane = new Plane(new Vector3(0, 0, -1), uncut);
    private readonly placed: Map<Item, Placed[]>;

    constructor(private readonly scene: SceneData) {
        this.placed = placeAll(scene);
        const pieces = [...this.placed.values()].flat();
        cutRoomsOutOfTerrain(pieces);
        this.all = (Object.keys(scene.layers) as LayerName[])
            .map((name) => ({ name, pieces: pieces.filter(({ piece }) => piece.layer === name), group: new Group() }))
            .filter((layer) => layer.pieces.length > 0);
        this.all.forEach((layer, order) => this.build(layer, order));
    }

    cutAbove(height: number): void {
        this.cut.value = this.cutPlane.constant = height;
    }

    /** Its pieces, but for a room's portals. */
    shapeOf(item: Item): Placed[] {
        return (this.placed.get(item) ?? []).filter(({ piece }) => piece.layer !== "portal");
    }

    boxOf(item: Item): Box3 {
        const box = boundsOf(this.shapeOf(item));
        return box.isEmpty() ? box.expandByPoint(originOf(item)) : box;
    }

    isOpaque({ piece }: Placed): boolean {
        return this.scene.layers[piece.layer].opacity === 1;
    }

    /** From the nearest piece's box, whether or not it is shown. */
    distanceTo(point: Vector3): number {
        const pieces = this.all.flatMap((layer) => layer.pieces);
        return pieces.reduce((least, { bounds }) => Math.min(least, bounds.distanceToPoint(point)), Infinity);
    }

    roomsHolding(point: Vector3): Item[] {
        const walls = this.all.find((layer) => layer.name === "room")?.pieces ?? [];
        const holds = (room: Placed): boolean => volumeOf(room).every((side) => side.distanceToPoint(point) > -0.0002);
        return walls.filter((room) => room.bounds.containsPoint(point) && holds(room)).map((room) => room.item);
    }

    /** Around the layers that are switched on, or around all if none is. */
    bounds(): Box3 {
        return boundsOf(this.shownPieces());
    }

    /** The same, without what is so far from the bulk of the scene that a view of both would show neither. */
    overview(): Box3 {
        const pieces = this.shownPieces().sort((a, b) => a.bounds.min.x - b.bounds.min.x);
        const middle = pieces[pieces.length >> 1]?.bounds.min ?? new Vector3();
        return boundsOf(pieces.filter(({ bounds }) => bounds.distanceToPoint(middle) < overviewRadius));
    }

    /** The first face of each visible piece along the ray, nearest first. */
    hits(ray: Ray, cut = this.cut.value): Hit[] {
        return hitsAmong(
            this.all.filter((layer) => layer.group.visible),
            ray,
            cut,
        );
    }

    /** The same, whatever is switched off or cut away. */
    hitsOnAnything(ray: Ray): Hit[] {
        return hitsAmong(this.all, ray, uncut);
    }

    /** The face of the item on which that point lies, to within a few centimetres. */
    hitAt(item: Item, point: Vector3): Hit | undefined {
        const reach = 0.03;
        const hits = (this.placed.get(item) ?? []).flatMap((placed) =>
            facesOf(placed).flatMap((face) => {
                const ray = new Ray(point.clone().addScaledVector(face.normal, reach), face.normal.clone().negate());
                const distance = meet(ray, face, false)?.distanceTo(point) ?? Infinity;
                return distance < reach ? { placed, face, point, distance } : [];
            }),
        );
        return hits.sort(byDistance)[0];
    }

    private shownPieces(): Placed[] {
        const shown = this.all.filter((layer) => layer.group.visible);
        return (shown.length > 0 ? shown : this.all).flatMap((layer) => layer.pieces);
    }

    private build({ name, pieces, group }: Layer, order: number): void {
        const { color, opacity } = this.scene.layers[name];
        const { faces, wallLines } = merge(pieces, this.scene.floor_z);
        const solid = opacity === 1;
        const cut = alwaysSeen.includes(name) ? { value: uncut } : this.cut;
        const paint = { color, opacity, cut, priority: priorities[name] ?? -1 };
        const look = { shading: solid ? 1 : 0.4, outlined: true, frontOnly: isFrontOnly(name) };
        group.add(new Mesh(faces, materialOf({ ...paint, ...look })));
        const ink = materialOf({ ...paint, color: solid ? "#000000" : color, opacity: 0.9, priority: 0 });
        const lines = new LineSegments(wallLines, ink);
        lines.layers.set(onlyFromAbove);
        group.add(lines);
        if (alwaysSeen.includes(name)) {
            group.add(new Mesh(faces, materialOf({ ...paint, opacity: 0.25 * opacity, whereHidden: true })));
        }
        // The mover is often in front of what stopped it, and neither writes its depth.
        group.renderOrder = name === "mover" ? this.all.length : order;
        this.root.add(group);
    }
}

function hitsAmong(layers: Layer[], ray: Ray, cut: number): Hit[] {
    return layers
        .flatMap((layer) => layer.pieces.filter((placed) => ray.intersectsBox(placed.bounds)))
        .flatMap((placed) => hitsOn(placed, ray, cut).sort(byDistance).slice(0, 1))
        .sort(byDistance);
}

function hitsOn(placed: Placed, ray: Ray, cut: number): Hit[] {
    const { layer } = placed.piece;
    // As in the picture, the greater priority wins among faces in one plane.
    const lead = 0.001 * (priorities[layer] ?? -1);
    return facesOf(placed).flatMap((face) => {
        const point = meet(ray, face, isFrontOnly(layer));
        if (point === null || (point.z > cut && !alwaysSeen.includes(layer))) return [];
        return { placed, face, point, distance: point.distanceTo(ray.origin) - lead };
    });
}

function byDistance(a: Hit, b: Hit): number {
    return a.distance - b.distance;
}

function meet(ray: Ray, { corners }: Face, frontOnly: boolean): Vector3 | null {
    const point = new Vector3();
    for (let i = 2; i < corners.length; i++) {
        if (ray.intersectTriangle(at(corners, 0), at(corners, i - 1), at(corners, i), frontOnly, point)) return point;
    }
    return null;
}
