// What the mouse, the keys and the buttons do.
import { byId } from "./dom";
import type { Viewer } from "./viewer";

/** A pointer that moves further than this, in CSS pixels, is dragging the view and not clicking. */
const clickSlack = 4;
/** Of one press of an arrow key: CSS pixels, or with Shift radians. */
const panStep = 30;
const turnStep = Math.PI / 24;
const zoomStep = 1.25;
const arrows: Record<string, [right: number, up: number] | undefined> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
};

function connectMouse(viewer: Viewer): void {
    const { canvas } = viewer.stage;
    let pressed = { x: 0, y: 0 };
    canvas.addEventListener("pointerdown", (event) => {
        pressed = { x: event.clientX, y: event.clientY };
        canvas.classList.remove("keyed");
    });
    canvas.addEventListener("click", (event) => {
        const moved = Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y);
        if (moved <= clickSlack) viewer.clickAt(event.offsetX, event.offsetY);
    });
}

/** Nothing if the key means nothing in the view. */
function actionOf({ key, shiftKey }: KeyboardEvent, viewer: Viewer): (() => void) | undefined {
    const { stage } = viewer;
    const [right, up] = arrows[key] ?? [];
    if (right !== undefined && up !== undefined) {
        return shiftKey
            ? () => stage.orbit(right * turnStep, up * turnStep)
            : () => stage.pan(right * panStep, up * panStep);
    }
    const actions: Record<string, (() => void) | undefined> = {
        "+": () => stage.zoom(zoomStep),
        "=": () => stage.zoom(zoomStep),
        "-": () => stage.zoom(1 / zoomStep),
        Enter: () => viewer.clickAt(stage.focusPoint.x, stage.focusPoint.y),
        PageUp: () => viewer.slider.nudge(0.5),
        PageDown: () => viewer.slider.nudge(-0.5),
        Home: () => viewer.showAll(),
        t: () => viewer.setTopDown(!stage.isTopDown),
        " ": () => viewer.player.toggle(),
    };
    return actions[key];
}

/** Whether the key means something to what has the focus. If not, it goes to the view. */
function hasOwnUse({ key, target }: KeyboardEvent): boolean {
    if (!(target instanceof HTMLElement)) return false;
    if (target.matches("#search, select")) return true;
    if (target.matches("[type=range]")) return /^(Arrow|Page|Home)/.test(key);
    if (target.matches("button, input, summary") && (key === "Enter" || key === " ")) return true;
    const card = target.closest("#details");
    return card !== null && card.scrollHeight > card.clientHeight && /(Up|Down)$/.test(key);
}

function connectKeys(viewer: Viewer): void {
    const { canvas } = viewer.stage;
    const search = byId("search", HTMLInputElement);
    addEventListener("keydown", (event) => {
        if (event.ctrlKey || event.altKey || event.metaKey) return;
        if (event.key === "Escape") {
            viewer.deselect();
            canvas.focus();
        } else if (event.key === "/" && event.target !== search) {
            event.preventDefault();
            search.select();
            search.focus();
        } else if (!event.defaultPrevented && !hasOwnUse(event)) {
            const action = actionOf(event, viewer);
            if (action === undefined) return;
            event.preventDefault();
            // Playing is no reason to leave the time line.
            if (event.key !== " ") canvas.focus();
            canvas.classList.add("keyed");
            action();
        }
    });
}

/** Up and down go from the search box through the rows that are in sight. */
function connectListKeys(): void {
    const search = byId("search", HTMLInputElement);
    byId("panel", HTMLElement).addEventListener("keydown", (event) => {
        const [, up] = arrows[event.key] ?? [];
        const rows = [
            ...byId("lists", HTMLElement).querySelectorAll<HTMLElement>(
                "summary, details[open] .entry, #results .entry",
            ),
        ];
        const stops = [search, ...rows.filter((row) => row.offsetParent !== null)];
        const from = stops.findIndex((stop) => stop === event.target);
        if (!up || from < 0) return;
        event.preventDefault();
        stops[from - up]?.focus();
    });
}

export function connectInput(viewer: Viewer): void {
    connectMouse(viewer);
    connectKeys(viewer);
    connectListKeys();
    byId("show-all", HTMLButtonElement).onclick = () => viewer.showAll();
    byId("top-down", HTMLButtonElement).onclick = () => viewer.setTopDown(!viewer.stage.isTopDown);
}
