// The part of the view that the card and the bars leave free.
import { Box2, Vector2 } from "three";
import { byId } from "./dom";

/** In CSS pixels of the canvas. The card is at the right of a wide view, and at the bottom of a narrow one. */
export function freeArea(): Box2 {
    const view = byId("view", HTMLCanvasElement).getBoundingClientRect();
    const card = byId("details", HTMLElement).getBoundingClientRect();
    const far = new Vector2(view.width, byId("bars", HTMLElement).getBoundingClientRect().top - view.top);
    if (card.width > view.width / 2) {
        far.y = card.top - view.top;
    } else if (card.width > 0) {
        far.x = card.left - view.left;
    }
    return new Box2(new Vector2(), far.max(new Vector2(1, 1)));
}
