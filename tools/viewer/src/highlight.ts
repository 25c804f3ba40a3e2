// What is drawn over the scene to point things out: tints and outlines.
import { Group, Mesh, type Plane, type Vector3 } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { merge } from "./buffers";
import { facesOf, isOutlined, type Placed } from "./geometry";
import { isFrontOnly, type Layers } from "./layers";
import { materialOf } from "./materials";
import { at, isCell } from "./scene_data";
import type { Stage } from "./stage";

/** Later than every layer. */
const renderOrder = 100;

export class Highlight {
    private readonly group = new Group();
    private disposables: { dispose(): void }[] = [];

    constructor(
        private readonly stage: Stage,
        private readonly layers: Layers,
        private readonly floorZ: number,
    ) {
        this.group.renderOrder = renderOrder;
        stage.scene.add(this.group);
    }

    clear(): void {
        this.group.clear();
        for (const disposable of this.disposables) disposable.dispose();
        this.disposables = [];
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
    outline(pieces: Placed[], color: string, width: number, edged = false): void {
        const ends = pieces.flatMap((placed) =>
            facesOf(placed).flatMap(({ polygon, corners }) =>
                corners.flatMap((corner, i) =>
                    isOutlined(placed.mesh, polygon, i) ? [...corner, ...at(corners, (i + 1) % corners.length)] : [],
                ),
            ),
        );
        // A cell is outlined only below the cut. An object is outlined whole, to show its real height.
        const clippingPlanes = pieces.every(({ item }) => isCell(item)) ? [this.layers.cutPlane] : [];
        if (edged) this.addLines(ends, "#000000", width + 3, clippingPlanes);
        this.addLines(ends, color, width, clippingPlanes);
    }

    /** From each even point to the next, with a dark edge. They show through what is in front, such as the ground. */
    lines(points: Vector3[], color: string): void {
        const ends = points.flatMap((point) => point.toArray());
        this.addLines(ends, "#000000", 6, []);
        this.addLines(ends, color, 3, [], 0.9);
    }

    private addLines(
        ends: number[],
        color: string,
        width: number,
        clippingPlanes: Plane[],
        hiddenOpacity = 0.25,
    ): void {
        if (ends.length === 0) return;
        const geometry = new LineSegmentsGeometry().setPositions(ends);
        const common = { color, clippingPlanes, transparent: true, depthWrite: false };
        const hidden = new LineMaterial({ ...common, linewidth: 1, opacity: hiddenOpacity, depthTest: false });
        const inSight = new LineMaterial({ ...common, linewidth: width, polygonOffset: true });
        inSight.polygonOffsetUnits = -256;
        this.disposables.push(geometry, hidden, inSight);
        for (const material of [hidden, inSight]) {
            const lines = new LineSegments2(geometry, material);
            // Later than the tints, and than the lines before it.
            lines.renderOrder = 1 + this.group.children.length;
            this.group.add(lines);
        }
    }
}
