// Plays a run: its body moves along its path, and its events are on the time line.
import { Group, Mesh, MeshBasicMaterial, SphereGeometry, Vector3 } from "three";
import { byId, element } from "./dom";
import { at, type Note, type Run, type SceneData } from "./scene_data";
import type { Stage } from "./stage";

export interface PlayerActions {
    chooseNote(note: Note): void;
    /** The user has moved the body there, by playing or scrubbing. */
    follow(origin: Vector3, indoors: boolean): void;
}

const bodyColor = "#FF8A3D";
/** Later than every layer. */
const renderOrder = 99;

export class Player {
    private readonly button = byId("play", HTMLButtonElement);
    private readonly slider = byId("time", HTMLInputElement);
    private readonly choice = byId("runs", HTMLSelectElement);
    private readonly body = new Group();
    private readonly ball = new SphereGeometry();
    private loaded: Run | undefined;
    private seconds = 0;
    /** While it plays: the time of the page's clock, in seconds, at which the run began. */
    private began: number | undefined;

    constructor(
        private readonly scene: SceneData,
        private readonly stage: Stage,
        private readonly actions: PlayerActions,
    ) {
        if (scene.runs.length === 0) return;
        byId("player", HTMLElement).hidden = false;
        this.choice.append(...scene.runs.map((run) => element("option", {}, run.name)));
        this.choice.hidden = scene.runs.length === 1;
        this.choice.onchange = () => {
            this.goTo(this.choice.selectedIndex, 0);
            this.moveTo(0, true);
        };
        this.button.onclick = () => this.toggle();
        this.slider.oninput = () => {
            this.setPlaying(false);
            this.moveTo(this.slider.valueAsNumber, true);
        };
        this.body.renderOrder = renderOrder;
        stage.scene.add(this.body);
        this.goTo(0, 0);
    }

    /** Which run, and how far into it. Nothing without any. */
    get position(): [run: number, seconds: number] | undefined {
        return this.scene.runs.length > 0 ? [this.choice.selectedIndex, this.seconds] : undefined;
    }

    /** Without moving the camera. A run that the scene lacks is ignored. */
    goTo(index: number, seconds: number): void {
        const run = this.scene.runs[index];
        if (run === undefined) return;
        this.setPlaying(false);
        this.choice.selectedIndex = index;
        if (this.loaded !== run) this.load(run);
        this.moveTo(seconds, false);
    }

    /** If the note is of an event, to its moment. */
    goToNote(note: Note): void {
        this.scene.runs.forEach((run, index) => {
            const event = run.events.find((one) => this.scene.notes[one.note] === note);
            if (event) this.goTo(index, event.seconds);
        });
    }

    toggle(): void {
        if (this.scene.runs.length === 0) return;
        if (this.seconds >= this.duration) this.seconds = 0;
        this.setPlaying(this.began === undefined);
    }

    private get run(): Run {
        return at(this.scene.runs, this.choice.selectedIndex);
    }

    private get duration(): number {
        return at(this.run.moments, this.run.moments.length - 1)[0];
    }

    private load(run: Run): void {
        this.loaded = run;
        this.body.clear();
        for (const { center, radius } of run.body) {
            // The fainter one shows through what is in front.
            for (const [opacity, depthTest] of [
                [0.9, true],
                [0.35, false],
            ] as const) {
                const sphere = new Mesh(
                    this.ball,
                    new MeshBasicMaterial({ color: bodyColor, opacity, depthTest, transparent: true }),
                );
                sphere.position.set(...center);
                sphere.scale.setScalar(radius);
                this.body.add(sphere);
            }
        }
        // A whole number of the slider's steps, so that it can reach the end.
        this.slider.max = (Math.ceil(100 * this.duration) / 100).toFixed(2);
        const ticks = run.events.map(({ seconds, note }) => {
            const { title } = at(this.scene.notes, note);
            const onclick = (): void => this.actions.chooseNote(at(this.scene.notes, note));
            const tick = element("button", { title, ariaLabel: `Go to ${title}`, tabIndex: -1, onclick });
            tick.style.left = `${(100 * seconds) / Number(this.slider.max)}%`;
            return tick;
        });
        byId("events", HTMLElement).replaceChildren(...ticks);
    }

    private setPlaying(playing: boolean): void {
        const began = playing ? performance.now() / 1000 - this.seconds : undefined;
        this.began = began;
        this.button.textContent = playing ? "Pause" : "Play";
        const step = (): void => {
            if (began === undefined || this.began !== began) return;
            this.moveTo(performance.now() / 1000 - began, true);
            if (this.seconds >= this.duration) return this.setPlaying(false);
            requestAnimationFrame(step);
        };
        step();
    }

    private moveTo(seconds: number, follows: boolean): void {
        const { moments, events } = this.run;
        this.seconds = Math.min(Math.max(seconds, 0), this.duration);
        const next = Math.max(
            1,
            moments.findIndex(([time]) => time >= this.seconds),
        );
        const [[before, from], [after, to, indoors]] = [at(moments, next - 1), at(moments, next)];
        this.body.position.set(...from).lerp(new Vector3(...to), (this.seconds - before) / (after - before || 1));

        const latest = events.filter((event) => event.seconds <= this.seconds + 0.005).at(-1);
        const what = latest ? at(this.scene.notes, latest.note).title.replace(/^.*?: /, ", ") : "";
        this.slider.valueAsNumber = this.seconds;
        this.slider.ariaValueText = byId("moment", HTMLElement).textContent = `${this.seconds.toFixed(2)} s${what}`;
        if (follows) this.actions.follow(this.body.position.clone(), indoors);
        this.stage.redraw();
    }
}
