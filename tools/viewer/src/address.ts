// Keeps the view, the cut and the selection after the # of the page's address, so that a link opens on the spot.
import { Vector3 } from "three";

export interface Selection {
    /** Positions in the scene's lists. */
    item?: number;
    note?: number;
    /** Where the item was clicked, in the scene. */
    click?: Vector3;
    /** What the search box takes. */
    place?: string;
}

/** Whatever an address lacks, or has in a form that makes no sense, is left out. */
export interface Bookmark extends Selection {
    view?: { target: Vector3; offset: Vector3 };
    isTopDown?: boolean;
    cut?: number;
    /** The names of the layers that are switched off. */
    hidden?: string[];
    moment?: [run: number, seconds: number];
}

function numbersText(numbers: number[], decimals: number): string {
    return numbers.map((number) => Number(number.toFixed(decimals))).join(",");
}

function toHash({ view, isTopDown, cut, hidden, item, click, note, place, moment }: Bookmark): string {
    const fields = {
        at: view && numbersText(view.target.toArray(), 3),
        from: view && numbersText(view.offset.toArray(), 3),
        top: isTopDown ? "1" : undefined,
        cut: cut === undefined ? undefined : numbersText([cut], 1),
        hide: hidden?.join(","),
        item,
        click: click && numbersText(click.toArray(), 3),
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
    const [target, offset, click] = ["at", "from", "click"]
        .map((key) => numbers(key, 3))
        .map((xyz) => xyz && new Vector3().fromArray(xyz));
    const [run, seconds] = numbers("t", 2) ?? [];
    return {
        view: target && offset && offset.length() > 0 ? { target, offset } : undefined,
        isTopDown: fields.get("top") === "1",
        click,
        cut: numbers("cut", 1)?.[0],
        hidden: fields.get("hide")?.split(","),
        item: numbers("item", 1)?.[0],
        note: numbers("note", 1)?.[0],
        place: fields.get("place") ?? undefined,
        moment: run === undefined || seconds === undefined ? undefined : [run, seconds],
    };
}

function selectionText({ item, note, place }: Selection): string {
    return [item, note, place].join();
}

export class Address {
    private timer: ReturnType<typeof setTimeout> | undefined;

    constructor(private readonly current: () => Bookmark, private readonly restore: (bookmark: Bookmark) => void) {
        addEventListener("hashchange", ({ oldURL }) => this.follow(fromHash(new URL(oldURL).hash)));
    }

    /** If only the selection differs from the address `before`, it was edited by hand, and the old view is dropped. */
    follow(before: Bookmark = {}): void {
        clearTimeout(this.timer);
        const bookmark = fromHash(location.hash);
        const isEdited =
            history.state === null &&
            selectionText(bookmark) !== selectionText(before) &&
            toHash({ view: bookmark.view }) === toHash({ view: before.view });
        this.restore(isEdited && before.view ? { ...bookmark, view: undefined, cut: undefined } : bookmark);
        history.replaceState(selectionText(this.current()), "");
    }

    /**
     * Once things have come to rest, since browsers limit how often an address may change. Each new selection is a
     * step for the browser's Back button.
     */
    update(): void {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => {
            const bookmark = this.current();
            const selected = selectionText(bookmark);
            const isStep = selected !== history.state && selected !== selectionText({});
            history[isStep ? "pushState" : "replaceState"](selected, "", toHash(bookmark));
        }, 150);
    }
}
