// Labels that are pinned to places in the picture, each with a line to its place.
import { Box2, type Box3, Vector2, Vector3 } from "three";
import { byId, element } from "./dom";
import { freeArea } from "./free_area";
import type { Stage } from "./stage";

/** In CSS pixels: from a place to the near side of its label, in the order in which they are tried. */
const reaches = [30, 55, 85, 120, 170];
const gap = 3;
/** On the screen, where y is down. */
const ways = [
    [0, -1],
    [1, -1],
    [-1, -1],
    [1, 0],
    [-1, 0],
    [1, 1],
    [-1, 1],
    [0, 1],
].map(([x, y]) => new Vector2(x, y));

export class Pins {
    private readonly board = byId("pins", HTMLElement);
    private pins: { label: HTMLElement; stem: HTMLElement; point: Vector3 }[] = [];
    private spared: Box3[] = [];

    constructor(private readonly stage: Stage) {}

    clear(): void {
        this.pins = [];
        this.spared = [];
        this.board.replaceChildren();
    }

    add(text: string, point: Vector3, color: string): void {
        const [label, stem] = [element("span", { className: "pin" }, text), element("i", { className: "stem" })];
        for (const part of [label, stem]) part.style.setProperty("--color", color);
        this.pins.push({ label, stem, point });
        this.board.append(label);
        this.board.prepend(stem);
    }

    /** No label covers that box, if there is room beside it. */
    spare(box: Box3): void {
        this.spared.push(box);
    }

    place(): void {
        const free = freeArea();
        const labels: Box2[] = [];
        const spared = this.spared.map((box) => this.onScreen(box));
        for (const { label, stem, point } of this.pins) {
            const place = this.stage.project(point);
            label.hidden = stem.hidden = place === null || !free.containsPoint(place);
            if (place === null || label.hidden) continue;

            const size = new Vector2(label.offsetWidth, label.offsetHeight);
            const spots = reaches.flatMap((reach) => ways.map((way) => spotBeside(place, size, way, reach, free)));
            const isClearOf = (taken: Box2[]) => (spot: Box2) => !taken.some((other) => other.intersectsBox(spot));
            const spot = spots.find(isClearOf([...labels, ...spared])) ?? spots.find(isClearOf(labels));
            label.hidden = stem.hidden = spot === undefined;
            if (spot === undefined) continue;

            labels.push(spot.clone().expandByScalar(gap));
            label.style.translate = `${Math.round(spot.min.x)}px ${Math.round(spot.min.y)}px`;
            const line = spot
                .clone()
                .expandByScalar(-size.y / 2)
                .clampPoint(place, new Vector2())
                .sub(place);
            stem.style.translate = `${place.x}px ${place.y}px`;
            stem.style.rotate = `${line.angle()}rad`;
            stem.style.width = `${line.length()}px`;
        }
    }

    private onScreen({ min, max }: Box3): Box2 {
        const corners = [min.x, max.x].flatMap((x) =>
            [min.y, max.y].flatMap((y) =>
                [min.z, max.z].flatMap((z) => this.stage.project(new Vector3(x, y, z)) ?? []),
            ),
        );
        return new Box2().setFromPoints(corners);
    }
}

/** Moved into the free area if it would stick out. */
function spotBeside(place: Vector2, size: Vector2, way: Vector2, reach: number, free: Box2): Box2 {
    const half = size.clone().multiplyScalar(0.5);
    const middle = way.clone().setLength(reach).add(half.clone().multiply(way)).add(place);
    middle.clamp(free.min.clone().add(half), free.max.clone().sub(half));
    return new Box2().setFromCenterAndSize(middle, size);
}
