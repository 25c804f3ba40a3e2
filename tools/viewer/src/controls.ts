// The controls that decide how much is seen: the legend's switches and the height slider.
import { byId, element, withCommas } from "./dom";
import type { Layer, Layers } from "./layers";
import { uncut } from "./materials";
import type { LayerName, SceneData } from "./scene_data";

export class Legend {
    private readonly switches = new Map<LayerName, { layer: Layer; box: HTMLInputElement }>();

    constructor(scene: SceneData, layers: Layers, private readonly onChange: () => void) {
        for (const layer of layers.all) {
            const { label, color, opacity } = scene.layers[layer.name];
            const box = element("input", { type: "checkbox", checked: true });
            box.onchange = () => this.setShown(layer.name, box.checked);
            const swatch = element("i", { className: "swatch" });
            swatch.style.background = `color-mix(in srgb, ${color} ${Math.min(100, 200 * opacity)}%, transparent)`;
            const count = new Set(layer.pieces.map((placed) => placed.item)).size;
            const tally = element("small", { title: "How many cells or objects have some" }, withCommas(count));
            byId("layers", HTMLElement).append(element("label", {}, box, swatch, label, tally));
            this.switches.set(layer.name, { layer, box });
        }
    }

    get hidden(): LayerName[] {
        return [...this.switches].filter(([, { box }]) => !box.checked).map(([name]) => name);
    }

    setShown(name: LayerName, shown: boolean): void {
        const found = this.switches.get(name);
        if (found === undefined || found.layer.group.visible === shown) return;
        found.layer.group.visible = found.box.checked = shown;
        this.onChange();
    }
}

export class HeightSlider {
    private readonly slider = byId("cut", HTMLInputElement);
    /** The user has set it, and nothing has been flown to since. */
    isSetByHand = false;

    constructor(private readonly layers: Layers, private readonly onChange: () => void) {
        this.slider.oninput = () => this.nudge(0);
    }

    /** Spans the layers that are switched on. */
    fit(): void {
        const bounds = this.layers.bounds();
        if (!bounds.isEmpty()) {
            this.slider.min = String(Math.floor(bounds.min.z));
            this.slider.max = String(Math.ceil(bounds.max.z + 0.1));
        }
        this.cutAt(this.layers.cut.value);
    }

    /** Nothing without a cut. */
    get height(): number | undefined {
        return this.layers.cut.value === uncut ? undefined : this.slider.valueAsNumber;
    }

    nudge(metres: number): void {
        this.cutAt(this.slider.valueAsNumber + metres);
        this.isSetByHand = true;
    }

    cutAt(height: number): void {
        this.slider.valueAsNumber = height;
        const whole = this.slider.valueAsNumber >= Number(this.slider.max);
        // A centimetre more keeps a floor that is at just that height.
        this.layers.cutAbove(whole ? uncut : this.slider.valueAsNumber + 0.01);
        byId("cut-height", HTMLOutputElement).value = whole ? "no cut" : `${this.slider.valueAsNumber.toFixed(1)} m`;
        this.onChange();
    }
}
