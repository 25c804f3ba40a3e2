// Starts the page, or says why it cannot.
import { byId, words } from "./dom";
import { connectInput } from "./input";
import { listLeftOut } from "./lists";
import { parseScene } from "./scene_data";
import { connectSearch } from "./search";
import { Viewer } from "./viewer";

function fail(message: string): void {
    document.body.className = "failed";
    byId("status", HTMLElement).textContent = message;
}

function start(): void {
    const scene = parseScene(byId("scene", HTMLScriptElement).text);
    document.title = scene.title;
    byId("title", HTMLElement).replaceChildren(...words(scene.title));
    const context = byId("view", HTMLCanvasElement).getContext("webgl2", { antialias: true });
    if (context === null) {
        return fail(
            "This page needs WebGL 2, and this browser does not offer it. Turn on its hardware acceleration, or " +
                "use a current Firefox, Chrome or Edge. The same command can also write text, JSON, or a .glb for a " +
                "3D program.",
        );
    }
    const viewer = new Viewer(scene, context);
    connectInput(viewer);
    connectSearch(scene, viewer.places, viewer);
    listLeftOut(scene.left_out);
    byId("status", HTMLElement).textContent =
        scene.meshes.length === 0
            ? "There is nothing to draw here."
            : "Click anything. Drag to orbit, right-drag to pan, scroll to zoom; or use the arrow keys.";
    viewer.open();
}

try {
    start();
} catch (error) {
    fail(`The scene cannot be shown. ${String(error)}`);
    throw error;
}
