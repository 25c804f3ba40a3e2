// Ties the parts together: what a click, a search result and a note each select, and where the camera then goes.
import { Box3, Ray, Vector3 } from "three";
import { HeightSlider, Legend } from "./controls";
import { Details } from "./details";
import { byId } from "./dom";
import { boundsOf, originOf, type Placed } from "./geometry";
import { Highlight } from "./highlight";
import { type Hit, Layers } from "./layers";
import { type Chooser, NoteList } from "./lists";
import { uncut } from "./materials";
import { at, isCell, isIndoors, type Item, type Note, type SceneData } from "./scene_data";
import { fromSouthEast, Stage } from "./stage";

const selectedColor = "#FFE14D";
const listingColor = "#35E0E0";
/** In metres: what is seen around a thing that is flown to, and how far above its foot a roof is cut away. */
const surroundings = 2.5;
const headroom = 2.2;
const up = new Vector3(0, 0, 1);

export class Viewer implements Chooser {
    readonly stage: Stage;
    private readonly layers: Layers;
    private readonly highlight: Highlight;
    private readonly legend: Legend;
    private readonly slider: HeightSlider;
    private readonly details: Details;
    private readonly notes: NoteList;
    private readonly cells: Map<string, Item>;
    private clicked: Hit | undefined;

    constructor(private readonly scene: SceneData) {
        this.cells = new Map(scene.items.filter(isCell).map((item) => [item.id, item]));
        this.layers = new Layers(scene);
        this.stage = new Stage(byId("view", HTMLCanvasElement), this.layers.bounds());
        this.stage.scene.add(this.layers.root);
        this.highlight = new Highlight(this.stage, this.layers, scene.floor_z);
        this.slider = new HeightSlider(this.layers, () => this.stage.redraw());
        this.legend = new Legend(scene, this.layers, () => this.slider.fit());
        this.notes = new NoteList(scene, this);
        this.details = new Details(scene.floor_z, {
            close: () => this.deselect(),
            goTo: (id) => {
                const cell = this.cells.get(id);
                return cell && (() => this.chooseItem(cell));
            },
        });
        const compass = byId("compass", HTMLElement);
        this.stage.onDrawn = () => {
            this.highlight.placePins();
            compass.style.rotate = `${this.stage.northAngle}rad`;
        };
    }

    open(): void {
        const { items, notes, opening_note } = this.scene;
        this.slider.fit();
        if (this.layers.all.length > 1) this.legend.setShown("leftover", false);
        this.legend.setShown("hook", false);
        // A dungeon's landblock has terrain too, which nobody sees and which would hide the rooms below it.
        if (items.some(isIndoors) && items.every((item) => isIndoors(item) || isCell(item))) {
            this.legend.setShown("terrain", false);
            this.legend.setShown("water", false);
        }
        this.showAll(false);
        if (opening_note !== null) this.chooseNote(at(notes, opening_note), false);
    }

    showAll(animated = true): void {
        const bounds = this.layers.overview();
        if (!bounds.isEmpty()) this.stage.show(bounds, fromSouthEast, animated);
    }

    deselect(): void {
        this.clicked = undefined;
        this.highlight.clear();
        this.details.hide();
        this.notes.markCurrent();
    }

    /** A second click on the same spot takes what is behind, such as the floor beyond a portal. */
    clickAt(x: number, y: number): void {
        const hits = this.layers.hits(this.stage.rayAt(x, y));
        const before = this.clicked;
        const isSame = (hit: Hit): boolean => hit.placed === before?.placed && hit.point.equals(before.point);
        const hit = hits[(hits.findIndex(isSame) + 1) % hits.length];
        this.deselect();
        if (hit === undefined) return;
        this.clicked = hit;
        const { item, mesh } = hit.placed;
        this.pointOut(item);
        if (mesh.form === "polygons") {
            const polygon = { ...hit.placed, mesh: { ...mesh, polygons: [hit.face.polygon] } };
            this.highlight.tint([polygon], selectedColor, 0.5);
        }
        this.details.showItem(item, hit);
    }

    chooseItem(item: Item): void {
        this.deselect();
        this.pointOut(item);
        this.details.showItem(item);
        this.flyTo(item, [], true);
    }

    chooseNote(note: Note, animated = true): void {
        this.deselect();
        const subject = note.subject === null ? undefined : at(this.scene.items, note.subject);
        const marks = note.marks.map((mark) => ({ ...mark, item: at(this.scene.items, mark.item) }));
        if (subject) this.pointOut(subject, marks.map((mark) => mark.item));
        for (const { item, label, color, framed } of marks) {
            const paint = color ? this.scene.layers[color].color : selectedColor;
            const pieces = this.piecesOf(item);
            if (isCell(item) && item !== subject) this.highlight.tint(pieces, paint, 0.35);
            if (item !== subject) this.highlight.outline(pieces, paint, 2);
            if (label) this.highlight.pin(label, this.pinPoint(item, framed ? undefined : subject), paint);
        }
        this.details.showNote(note, subject);
        this.notes.markCurrent(note);
        if (subject) this.flyTo(subject, marks.filter((mark) => mark.framed).map((mark) => mark.item), animated);
    }

    /** Without a room's portals, which are not part of its shape. */
    private piecesOf(item: Item): Placed[] {
        return this.layers.piecesOf(item).filter(({ piece }) => piece.layer !== "portal");
    }

    private boxOf(item: Item): Box3 {
        const box = boundsOf(this.piecesOf(item));
        return box.isEmpty() ? box.expandByPoint(originOf(item)) : box;
    }

    /** The label of something that may run far out of the view is kept `near` what the view is about. */
    private pinPoint(item: Item, near?: Item): Vector3 {
        if (isCell(item)) return originOf(item);
        const box = this.boxOf(item);
        const middle = box.getCenter(new Vector3());
        if (near === undefined) return middle.setZ(box.max.z);
        const from = this.boxOf(near).getCenter(new Vector3());
        return middle.sub(from).clampLength(0, surroundings).add(from);
    }

    /** Outlines the item, and tints the cells that list it unless they are `marked` in another way. */
    private pointOut(item: Item, marked: Item[] = []): void {
        const cells = item.cells.flatMap((id) => this.cells.get(id) ?? []).filter((cell) => !marked.includes(cell));
        const listing = cells.flatMap((cell) => this.piecesOf(cell));
        this.highlight.tint(listing, listingColor, 0.16);
        this.highlight.outline(listing, listingColor, 1.5);
        this.highlight.outline(this.piecesOf(item), selectedColor, 2.5);
    }

    private flyTo(subject: Item, others: Item[], animated: boolean): void {
        const box = new Box3();
        for (const item of [subject, ...others]) {
            box.union(this.boxOf(item));
            for (const { piece } of this.piecesOf(item)) this.legend.setShown(piece.layer, true);
        }
        const own = this.boxOf(subject);
        const foot = isCell(subject) ? originOf(subject).z : own.min.z;
        this.slider.cutAt(isIndoors(subject) ? foot + headroom : uncut);
        box.expandByScalar(surroundings);
        const middle = own.getCenter(new Vector3());
        middle.z = Math.min(middle.z, this.layers.cut.value);
        const distance = this.stage.distanceFor(box, this.stage.direction);
        this.stage.show(box, this.clearDirection(middle, distance, [subject, ...others]), animated);
    }

    /** The direction nearest to the present one from which nothing solid hides the point; failing that, a steep one. */
    private clearDirection(point: Vector3, distance: number, wanted: Item[]): Vector3 {
        const level = this.stage.direction.setZ(0).normalize();
        const tilted = (rise: number, eighths: number): Vector3 =>
            level.clone().applyAxisAngle(up, (eighths * Math.PI) / 4).setZ(rise).normalize();
        const hides = ({ placed, distance: along }: Hit): boolean =>
            along < distance && !wanted.includes(placed.item) && this.scene.layers[placed.piece.layer].opacity === 1;
        const isClear = (direction: Vector3): boolean => {
            const ray = new Ray(point.clone().addScaledVector(direction, distance), direction.clone().negate());
            return !this.layers.hits(ray).some(hides);
        };
        return [0, 1, -1, 2, -2, 3, -3, 4].map((eighths) => tilted(0.9, eighths)).find(isClear) ?? tilted(2.5, 0);
    }
}
