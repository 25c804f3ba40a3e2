// What is drawn over the scene to point things out: tints, outlines, and labels pinned to places.
import { Group, Mesh, type Vector3 } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { merge } from "./buffers";
import { byId, element } from "./dom";
import { facesOf, isOutlined, type Placed } from "./geometry";
import { isFrontOnly, type Layers } from "./layers";
import { materialOf } from "./materials";
import { at, isCell } from "./scene_data";
import type { Stage } from "./stage";

/** Later than every layer. */
const renderOrder = 100;
/** In CSS pixels. */
const pinHeight = 26;

export class Highlight {
    private readonly group = new Group();
    private readonly board = byId("pins", HTMLElement);
    private pins: { label: HTMLElement; point: Vector3 }[] = [];
    private disposables: { dispose(): void }[] = [];

    constructor(private readonly stage: Stage, private readonly layers: Layers, private readonly floorZ: number) {
        this.group.renderOrder = renderOrder;
        stage.scene.add(this.group);
    }

    clear(): void {
        this.group.clear();
        for (const disposable of this.disposables) disposable.dispose();
        this.disposables = [];
        this.pins = [];
        this.board.replaceChildren();
        this.stage.redraw();
    }

    tint(pieces: Placed[], color: string, opacity: number): void {
        if (pieces.length === 0) return;
        const frontOnly = pieces.some(({ piece }) => isFrontOnly(piece.layer));
        const material = materialOf({ color, opacity, frontOnly, cut: this.layers.cut, priority: -0.5 });
        const { faces } = merge(pieces, this.floorZ);
        this.disposables.push(faces, material);
        this.group.add(new Mesh(faces, material));
    }

    /** It is bold where it is in sight and faint where it is hidden. `width` is in CSS pixels. */
    outline(pieces: Placed[], color: string, width: number): void {
        const ends = pieces.flatMap((placed) =>
            facesOf(placed).flatMap(({ polygon, corners }) =>
                corners.flatMap((corner, i) =>
                    isOutlined(placed.mesh, polygon, i) ? [...corner, ...at(corners, (i + 1) % corners.length)] : [],
                ),
            ),
        );
        if (ends.length === 0) return;
        const geometry = new LineSegmentsGeometry().setPositions(ends);
        // A cell is outlined only below the cut. An object is outlined whole, to show its real height.
        const clippingPlanes = pieces.every(({ item }) => isCell(item)) ? [this.layers.cutPlane] : [];
        const common = { color, clippingPlanes, transparent: true, depthWrite: false };
        const hidden = new LineMaterial({ ...common, linewidth: 1, opacity: 0.25, depthTest: false });
        const inSight = new LineMaterial({ ...common, linewidth: width, polygonOffset: true });
        inSight.polygonOffsetUnits = -256;
        this.disposables.push(geometry, hidden, inSight);
        for (const material of [hidden, inSight]) {
            const lines = new LineSegments2(geometry, material);
            lines.renderOrder = 1;
            this.group.add(lines);
        }
    }

    pin(text: string, point: Vector3, color: string): void {
        const label = element("span", { className: "pin" }, text);
        label.style.borderColor = color;
        this.pins.push({ label, point });
        this.board.append(label);
    }

    /** Puts each label over its point, or higher if another is there, and clear of the card. */
    placePins(): void {
        const card = byId("details", HTMLElement);
        const freeWidth = card.hidden ? this.board.clientWidth : card.offsetLeft;
        const taken: { left: number; right: number; top: number }[] = [];
        for (const { label, point } of this.pins) {
            const place = this.stage.project(point);
            label.hidden = place === null;
            if (place === null) continue;
            const centred = place.x - label.offsetWidth / 2;
            const left = place.x < freeWidth ? Math.min(centred, freeWidth - label.offsetWidth) : centred;
            const spot = { left, right: left + label.offsetWidth, top: place.y - 1.5 * pinHeight };
            const covers = (other: typeof spot): boolean =>
                other.left < spot.right && spot.left < other.right && Math.abs(other.top - spot.top) < pinHeight;
            while (taken.some(covers)) spot.top -= pinHeight / 4;
            taken.push(spot);
            label.style.translate = `${Math.round(spot.left)}px ${Math.round(spot.top)}px`;
        }
    }
}
