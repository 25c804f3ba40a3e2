// Starts the page and connects the mouse, the keys and the buttons.
import { byId } from "./dom";
import { connectSearch, listLeftOut } from "./lists";
import { parseScene } from "./scene_data";
import { Viewer } from "./viewer";

/** A pointer that moves further than this, in CSS pixels, is dragging the view and not clicking. */
const clickSlack = 4;

function connectInput(viewer: Viewer): void {
    const { stage } = viewer;
    let pressed = { x: 0, y: 0 };
    stage.canvas.addEventListener("pointerdown", (event) => (pressed = { x: event.clientX, y: event.clientY }));
    stage.canvas.addEventListener("click", (event) => {
        const moved = Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y);
        if (moved <= clickSlack) viewer.clickAt(event.offsetX, event.offsetY);
    });
    addEventListener("keydown", (event) => {
        if (event.key === "Escape") viewer.deselect();
    });
    byId("show-all", HTMLButtonElement).onclick = () => viewer.showAll();
    const topDown = byId("top-down", HTMLButtonElement);
    topDown.onclick = () => {
        stage.setTopDown(!stage.isTopDown);
        topDown.setAttribute("aria-pressed", String(stage.isTopDown));
    };
}

const status = byId("status", HTMLElement);
try {
    const scene = parseScene(byId("scene", HTMLScriptElement).text);
    document.title = byId("title", HTMLElement).textContent = scene.title;
    const viewer = new Viewer(scene);
    connectInput(viewer);
    connectSearch(scene, viewer);
    listLeftOut(scene.left_out);
    status.textContent =
        scene.meshes.length === 0
            ? "There is nothing to draw here."
            : "Click anything. Drag to orbit, right-drag to pan, scroll to zoom.";
    viewer.open();
} catch (error) {
    status.textContent = `The scene cannot be shown; it needs a browser with WebGL 2. ${String(error)}`;
    throw error;
}
