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

/** A row of a list in the side panel. */
export function entry(title: string, subtitle: string, onclick: () => void): HTMLButtonElement {
    const small = element("small", {}, subtitle);
    return element("button", { className: "entry", onclick }, element("span", {}, title), small);
}

export function withCommas(count: number): string {
    return count.toLocaleString("en-US");
}
