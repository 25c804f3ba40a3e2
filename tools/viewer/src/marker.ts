// How an item, a note and a place are each pointed out in the picture.
import { Vector3 } from "three";
import { pointText } from "./dom";
import { nearestPoint, type Sight, sightsAllOver } from "./framing";
import { originOf } from "./geometry";
import type { Highlight } from "./highlight";
import type { Hit, Layers } from "./layers";
import type { Pins } from "./pins";
import type { Place } from "./place_finder";
import { at, isCell, type Item, type Note, type SceneData } from "./scene_data";
import type { SceneIndex } from "./scene_index";

const selectedColor = "#FFE14D";
/** A room's floor is light, and its portals are yellow. */
const selectedRoomColor = "#FF7A1A";
const listingColor = "#35E0E0";
/** In metres. */
const playerHeight = 1.83;
/** In metres: an obstacle this near to a note's subject belongs in the view, and no label covers a thing this small. */
const nearby = 6;

/** Each method gives what ought to be in sight. */
export class Marker {
    constructor(
        private readonly scene: SceneData,
        private readonly index: SceneIndex,
        private readonly layers: Layers,
        private readonly highlight: Highlight,
        private readonly pins: Pins,
    ) {}

    clear(): void {
        this.highlight.clear();
        this.pins.clear();
    }

    /** Outlines the item, and tints the cells that list it unless they are `marked` in another way. */
    markItem(item: Item, hit?: Hit, marked: Item[] = []): Sight[] {
        const cells = item.cells.flatMap((id) => this.index.cell(id) ?? []).filter((cell) => !marked.includes(cell));
        const listing = cells.flatMap((cell) => this.layers.shapeOf(cell));
        this.highlight.tint(listing, listingColor, 0.16);
        this.highlight.outline(listing, listingColor, 1.5);
        const isRoom = item.kind === "room";
        if (isRoom) this.highlight.tint(this.layers.shapeOf(item), selectedRoomColor, 0.22);
        this.highlight.outline(
            this.layers.shapeOf(item),
            isRoom ? selectedRoomColor : selectedColor,
            isRoom ? 3.5 : 2.5,
            isRoom,
        );
        if (hit?.placed.mesh.form === "polygons") {
            const polygons = hit.placed.mesh.polygons.filter(({ id }) => id === hit.face.polygon.id);
            this.highlight.tint([{ ...hit.placed, mesh: { ...hit.placed.mesh, polygons } }], selectedColor, 0.5);
        }
        return [{ point: this.middleOf(item), item }];
    }

    markNote(note: Note): Sight[] {
        const subject = note.subject === null ? undefined : at(this.scene.items, note.subject);
        const marks = note.marks.map((mark) => ({ ...mark, item: at(this.scene.items, mark.item) }));
        const sights = subject
            ? this.markItem(
                  subject,
                  undefined,
                  marks.map((mark) => mark.item),
              )
            : [];
        const middle = sights[0]?.point;
        const isNearMover = (item: Item): boolean =>
            item.kind === "mover" && middle !== undefined && originOf(item).distanceTo(middle) < nearby;
        const spared = [...marks.map((mark) => mark.item), ...this.scene.items.filter(isNearMover)];
        for (const item of subject ? [subject, ...spared] : spared) {
            if (this.isSmall(item)) this.pins.spare(this.layers.boxOf(item));
        }
        for (const { item, label, color, framed } of marks) {
            const paint = color ? this.scene.layers[color].color : selectedColor;
            const pieces = this.layers.shapeOf(item);
            if (isCell(item) && item !== subject) this.highlight.tint(pieces, paint, 0.35);
            if (item !== subject) this.highlight.outline(pieces, paint, 2);
            // What may run far out of the view is labelled where it is nearest to the subject.
            const touched = framed || isCell(item) || middle === undefined ? undefined : nearestPoint(pieces, middle);
            const top = this.layers.boxOf(item).max.z;
            if (label)
                this.pins.add(label, touched ?? (isCell(item) ? originOf(item) : this.middleOf(item).setZ(top)), paint);
            if (!touched || !middle || touched.distanceTo(middle) > nearby) continue;
            sights.push(
                { point: touched, item },
                ...(this.isSmall(item) ? sightsAllOver(this.layers.boxOf(item)) : []),
            );
        }
        return sights;
    }

    markPlace({ point, cell, coordinates, depth }: Place): Sight[] {
        if (cell) this.highlight.outline(this.layers.shapeOf(cell), listingColor, 1.5);
        const head = point.clone().setZ(point.z + playerHeight);
        const arm = (x: number, y: number): Vector3[] =>
            [-1, 1].map((side) => new Vector3(x, y, 0).multiplyScalar(side).add(point));
        this.highlight.lines([point, head, ...arm(0.4, 0), ...arm(0, 0.4)], selectedColor);
        this.pins.add(pointText(coordinates), head, selectedColor);
        if (depth === undefined) return [{ point: point.clone().setZ(point.z + 0.1) }, { point: head }];
        const surface = point.clone().setZ(point.z + depth);
        const over = surface.clone().setZ(surface.z + playerHeight);
        this.highlight.lines([point, over], selectedColor);
        this.pins.add("the ground over it", surface, selectedColor);
        return [{ point }, { point: over }];
    }

    private isSmall(item: Item): boolean {
        const { min, max } = this.layers.boxOf(item);
        return min.distanceTo(max) < nearby;
    }

    /** Of a cell, just over its floor. */
    private middleOf(item: Item): Vector3 {
        return isCell(item)
            ? originOf(item).add(new Vector3(0, 0, 0.2))
            : this.layers.boxOf(item).getCenter(new Vector3());
    }
}
