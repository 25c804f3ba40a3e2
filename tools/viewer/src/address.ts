// Keeps the view, the cut and the selection after the # of the page's address, so that a link opens on the spot.
import { Vector3 } from "three";
import type { View } from "./stage";

/** Whatever an address lacks, or has in a form that makes no sense, is left out. */
export interface Bookmark {
    view?: View;
    cut?: number;
    /** The names of the layers that are switched off. */
    hidden?: string[];
    /** Positions in the scene's lists. */
    item?: number;
    note?: number;
    place?: string;
    moment?: [run: number, seconds: number];
}

function numbersText(numbers: number[], decimals: number): string {
    return numbers.map((number) => Number(number.toFixed(decimals))).join(",");
}

function toHash({ view, cut, hidden, item, note, place, moment }: Bookmark): string {
    const fields = {
        at: view && numbersText(view.target.toArray(), 3),
        from: view && numbersText(view.offset.toArray(), 3),
        top: view?.isTopDown ? "1" : undefined,
        cut: cut === undefined ? undefined : numbersText([cut], 1),
        hide: hidden?.join(","),
        item,
        note,
        place: place === undefined ? undefined : new URLSearchParams({ place }).toString().slice("place=".length),
        t: moment && numbersText(moment, 2),
    };
    return `#${Object.entries(fields)
        .flatMap(([key, value]) => (value === undefined ? [] : `${key}=${value}`))
        .join("&")}`;
}

function fromHash(hash: string): Bookmark {
    const fields = new URLSearchParams(hash.slice(1));
    const numbers = (key: string, count: number): number[] | undefined => {
        const values = fields.get(key)?.split(",").map(parseFloat);
        return values?.length === count && values.every((value) => Math.abs(value) < 1e6) ? values : undefined;
    };
    const [target, offset] = ["at", "from"]
        .map((key) => numbers(key, 3))
        .map((xyz) => xyz && new Vector3().fromArray(xyz));
    const [run, seconds] = numbers("t", 2) ?? [];
    return {
        view: target && offset && offset.length() > 0 ? { target, offset, isTopDown: fields.has("top") } : undefined,
        cut: numbers("cut", 1)?.[0],
        hidden: fields.get("hide")?.split(","),
        item: numbers("item", 1)?.[0],
        note: numbers("note", 1)?.[0],
        place: fields.get("place") ?? undefined,
        moment: run === undefined || seconds === undefined ? undefined : [run, seconds],
    };
}

export class Address {
    private timer: ReturnType<typeof setTimeout> | undefined;

    constructor(
        private readonly current: () => Bookmark,
        private readonly restore: (bookmark: Bookmark) => void,
    ) {
        addEventListener("hashchange", () => this.follow());
    }

    /** False if the address has no view. */
    follow(): boolean {
        clearTimeout(this.timer);
        const bookmark = fromHash(location.hash);
        if (bookmark.view || bookmark.place !== undefined) this.restore(bookmark);
        return bookmark.view !== undefined || bookmark.place !== undefined;
    }

    /** Once things have come to rest, since browsers limit how often an address may change. */
    update(): void {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => history.replaceState(null, "", toHash(this.current())), 150);
    }
}
