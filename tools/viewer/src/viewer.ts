// Ties the parts together: what a click, a search result and a note each select, and where the camera then goes.
import { Box3, Vector3 } from "three";
import { Address, type Bookmark, type Selection } from "./address";
import { HeightSlider, Legend } from "./controls";
import { Details } from "./details";
import { byId } from "./dom";
import { clearestViewpoint, directionsAround, type Sight } from "./framing";
import { originOf } from "./geometry";
import { Highlight } from "./highlight";
import { type Hit, Layers } from "./layers";
import { type Chooser, NoteList } from "./lists";
import { Marker } from "./marker";
import { uncut } from "./materials";
import { Pins } from "./pins";
import { type Place, PlaceFinder } from "./place_finder";
import { Player } from "./player";
import { at, isCell, isIndoors, type Item, type Note, type SceneData } from "./scene_data";
import { SceneIndex } from "./scene_index";
import { searchFor } from "./search";
import { fromSouthEast, Stage } from "./stage";

/** In metres: what is seen around a thing that is flown to, and how far above its foot a roof is cut away. */
const surroundings = 2.5;
const headroom = 2.2;

/** What the camera is to show. */
interface Subject {
    box: Box3;
    sights: Sight[];
    /** The height of its foot. */
    foot: number;
    indoors: boolean;
}

export class Viewer implements Chooser {
    readonly stage: Stage;
    readonly slider: HeightSlider;
    readonly player: Player;
    readonly places: PlaceFinder;
    private readonly layers: Layers;
    private readonly marker: Marker;
    private readonly legend: Legend;
    private readonly details: Details;
    private readonly notes: NoteList;
    private readonly address: Address;
    private selection: Selection = {};
    private clicked: Hit | undefined;

    constructor(
        private readonly scene: SceneData,
        context: WebGL2RenderingContext,
    ) {
        const index = new SceneIndex(scene);
        this.layers = new Layers(scene);
        this.places = new PlaceFinder(index, this.layers);
        this.stage = new Stage(byId("view", HTMLCanvasElement), context, this.layers.bounds());
        this.stage.scene.add(this.layers.root);
        const highlight = new Highlight(this.stage, this.layers, scene.floor_z);
        const pins = new Pins(this.stage);
        this.marker = new Marker(scene, index, this.layers, highlight, pins);
        this.slider = new HeightSlider(this.layers, () => this.stage.redraw());
        this.legend = new Legend(scene, this.layers, () => this.slider.fit());
        this.notes = new NoteList(scene, this);
        this.details = new Details(scene, index, (item) => this.chooseItem(item));
        this.player = new Player(scene, this.stage, this);
        this.address = new Address(
            () => this.bookmark(),
            (bookmark) => this.restore(bookmark),
        );
        this.stage.onDrawn = () => {
            pins.place();
            byId("compass", HTMLElement).style.rotate = `${this.stage.northAngle}rad`;
            const { x, y } = this.stage.focusPoint;
            byId("crosshair", HTMLElement).style.translate = `${x}px ${y}px`;
            this.address.update();
        };
    }

    open(): void {
        const { items } = this.scene;
        this.slider.fit();
        if (this.layers.all.length > 1) this.legend.setShown("leftover", false);
        this.legend.setShown("hook", false);
        // A dungeon's landblock has terrain too, which nobody sees and which would hide the rooms below it.
        if (items.some(isIndoors) && items.every((item) => isIndoors(item) || isCell(item))) {
            this.legend.setShown("terrain", false);
            this.legend.setShown("water", false);
        }
        this.showAll(false);
        this.address.follow();
    }

    showAll(animated = true): void {
        this.slider.cutAt(uncut);
        const bounds = this.layers.overview();
        if (!bounds.isEmpty()) this.stage.show(bounds, fromSouthEast, animated);
    }

    setTopDown(topDown: boolean): void {
        this.stage.setTopDown(topDown);
        byId("top-down", HTMLButtonElement).ariaPressed = String(topDown);
    }

    deselect(): void {
        this.selection = {};
        this.clicked = undefined;
        this.marker.clear();
        this.details.hide();
        this.notes.markCurrent();
    }

    /** A second click on the same spot takes what is behind, such as the floor beyond a portal. */
    clickAt(x: number, y: number): void {
        const hits = this.layers.hits(this.stage.rayAt(x, y));
        const before = this.clicked;
        const isSame = (hit: Hit): boolean => hit.placed === before?.placed && hit.point.equals(before.point);
        const hit = hits[(hits.findIndex(isSame) + 1) % hits.length];
        if (hit === undefined) return this.deselect();
        this.selectItem(hit.placed.item, hit);
        this.stage.keepInSight(hit.point);
    }

    chooseItem(item: Item): void {
        this.flyTo(this.selectItem(item), true);
    }

    chooseNote(note: Note, animated = true): void {
        const subject = this.selectNote(note);
        this.player.goToNote(note);
        if (subject) this.flyTo(subject, animated);
    }

    choosePlace(place: Place, animated = true): void {
        this.flyTo(this.selectPlace(place), animated);
    }

    follow(origin: Vector3, indoors: boolean): void {
        if (!this.slider.isSetByHand) this.slider.cutAt(indoors ? origin.z + headroom : uncut);
        this.stage.lookAt(origin);
    }

    private selectItem(item: Item, hit?: Hit): Subject {
        this.deselect();
        this.selection = { item: this.scene.items.indexOf(item), click: hit?.point };
        this.clicked = hit;
        this.details.showItem(item, hit);
        return this.subjectOf(item, [], this.marker.markItem(item, hit));
    }

    /** Nothing if the note is about nothing in the picture. */
    private selectNote(note: Note): Subject | undefined {
        this.deselect();
        this.selection = { note: this.scene.notes.indexOf(note) };
        this.details.showNote(note);
        this.notes.markCurrent(note);
        const sights = this.marker.markNote(note);
        const framed = note.marks.filter((mark) => mark.framed).map((mark) => at(this.scene.items, mark.item));
        if (note.subject !== null) return this.subjectOf(at(this.scene.items, note.subject), framed, sights);
        const place = this.places.find(note.teleloc);
        return typeof place === "object" ? this.markPlace(place) : undefined;
    }

    private selectPlace(place: Place): Subject {
        this.deselect();
        this.selection = { place: place.teleloc.replace("@teleloc ", "") };
        this.details.showPlace(place);
        return this.markPlace(place);
    }

    private markPlace(place: Place): Subject {
        const sights = this.marker.markPlace(place);
        const indoors = place.cell !== undefined && isIndoors(place.cell);
        if (indoors) this.legend.setShown("room", true);
        return {
            box: new Box3().setFromPoints(sights.map(({ point }) => point)),
            sights,
            foot: place.point.z + (place.depth ?? 0),
            indoors,
        };
    }

    private subjectOf(item: Item, framed: Item[], sights: Sight[]): Subject {
        const box = new Box3().setFromPoints(sights.map(({ point }) => point));
        for (const one of [item, ...framed]) {
            box.union(this.layers.boxOf(one));
            for (const { piece } of this.layers.shapeOf(one)) this.legend.setShown(piece.layer, true);
        }
        const foot = isCell(item) ? originOf(item).z : this.layers.boxOf(item).min.z;
        return { box, sights, foot, indoors: isIndoors(item) };
    }

    /** Outdoors nothing is cut away, unless a roof or a tree would hide something. */
    private flyTo({ box, sights, foot, indoors }: Subject, animated: boolean): void {
        const { stage } = this;
        box.expandByScalar(surroundings);
        const directions = stage.isTopDown ? [stage.direction] : directionsAround(stage.direction);
        const cuts = indoors ? [foot + headroom] : [uncut, foot + headroom];
        const candidates = cuts.flatMap((cut) => directions.map((direction) => ({ direction, cut })));
        const distance = stage.isTopDown ? Infinity : stage.distanceFor(box, stage.direction);
        const { direction, cut } = clearestViewpoint(
            this.layers,
            sights,
            candidates,
            box.getCenter(new Vector3()),
            distance,
        );
        this.slider.cutAt(cut);
        this.slider.isSetByHand = false;
        stage.show(box, direction, animated);
    }

    private bookmark(): Bookmark {
        const { stage, slider, legend, player } = this;
        return {
            view: stage.view, isTopDown: stage.isTopDown,
            cut: slider.height,
            hidden: legend.hidden,
            moment: player.position,
            ...this.selection,
        };
    }

    /** Without a view it flies to the selection, and with neither to the scene's opening note. */
    private restore({ view, isTopDown, cut, hidden, item, click, note, place, moment }: Bookmark): void {
        const { items, notes, opening_note } = this.scene;
        this.deselect();
        this.setTopDown(isTopDown === true);
        const [chosenItem, chosenNote] = [items[item ?? -1], notes[note ?? -1]];
        if (chosenItem) {
            this.flyTo(this.selectItem(chosenItem, click && this.layers.hitAt(chosenItem, click)), false);
        } else if (chosenNote) {
            this.chooseNote(chosenNote, false);
        } else if (!(place !== undefined && searchFor(place)) && !view && opening_note !== null) {
            this.chooseNote(at(notes, opening_note), false);
        }
        if (hidden) for (const { name } of this.layers.all) this.legend.setShown(name, !hidden.includes(name));
        if (view || cut !== undefined) this.slider.cutAt(cut ?? uncut);
        if (moment) this.player.goTo(...moment);
        if (view) this.stage.setView(view);
    }
}
