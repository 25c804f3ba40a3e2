// Making and finding elements. Strings become text nodes, so nothing from a user's file is ever read as markup.

export function element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]>,
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
    const found = document.getElementById(id);
    if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
    return found;
}

/** The text, in which a line ends only between words, and not at a hyphen. A word too long for any line breaks. */
export function words(text: string): (Node | string)[] {
    return text
        .split(/(?<!\S)(?=\S*-)(\S+)/)
        .map((part, i) => (i % 2 === 1 && part.length <= 30 ? element("span", { className: "word" }, part) : part));
}

/** Marks that row of the list as the chosen one, and no other. */
export function markCurrent(list: HTMLElement, row?: HTMLElement): void {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    row?.setAttribute("aria-current", "true");
    row?.scrollIntoView({ block: "nearest" });
}

/** A row of a list in the side panel. */
export function entry(title: string, subtitle: string, onclick: () => void): HTMLButtonElement {
    const small = element("small", {}, subtitle);
    return element("button", { className: "entry", onclick }, element("span", {}, ...words(title)), small);
}

export function withCommas(count: number): string {
    return count.toLocaleString("en-US");
}

export function pointText(point: number[], decimals = 3): string {
    return point.map((value) => Number(value.toFixed(decimals))).join(", ");
}
