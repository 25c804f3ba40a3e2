// Reads a place or an id as people write it, as libphysics/places does. tests/spellings.json holds both to one table.
import type { Point } from "./scene_data";

export type Rotation = [w: number, x: number, y: number, z: number];

export interface WrittenPlace {
    /** What its id can mean, the likelier first. A low word of 0 is a landblock. */
    ids: number[];
    /** Without a height, it is on the terrain. */
    point: Point | [x: number, y: number];
    rotation: Rotation;
}

interface Word {
    text: string;
    /** NaN unless it is a finite decimal number. */
    number: number;
    /** The separators between it and the word before, and the word after. */
    before: string;
    after: string;
}

const maxCoordinate = 192 * 256;
const unturned: Rotation = [1, 0, 0, 0];
const pointLabel = /^(at|frame|offset|origin|w?pos|position|(origin_)?[xyz])$/;
const rotationLabel = /^(facing|quat|rotation|wxyz|xyzw|(angles_|q)?[wxyz])$/;
const axisLabel = /^(?:\w+_|q)?([wxyz])$/;

function splitWords(text: string): Word[] {
    // A time of day is not three numbers.
    const parts = text.split(/((?:[\s,;=|()[\]{}<>"'`*/@\\]|(?<!\d):|:(?!\d))+)/);
    return parts.flatMap((part, i) => {
        const word = part.replace(/^[_~]+|[.!?_~]+$/g, "").replace(/^(0x\w+)u$/, "$1").replace(/^0x0+(?=\w{8})/, "0x");
        if (i % 2 === 1 || word === "") return [];
        const digits = word.length < 4 || word.includes(".") ? word.replace(/f$/, "") : word;
        const number = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/.test(digits) ? Number(digits) : NaN;
        return { text: word, number, before: parts[i - 1] ?? "", after: parts[i + 1] ?? "" };
    });
}

/** Lower case, with the minus signs and decimal commas of other keyboards and locales made plain. */
function plainSpelling(text: string): string {
    const plain = text.toLowerCase().replace(/[\u2212\u2013]/g, "-");
    // The dots and commas of a date or a time before the place say nothing of how its numbers are written.
    const numbers = plain.slice(Math.max(0, plain.search(/\b(0x)?[0-9a-f]{6,10}\b(?=[\s,[(]+-?\d)/)));
    const commasSeparate = /\d\.\d|\d,-|\d,\d+,\d|[a-fx]\d+,\d/.test(numbers);
    return commasSeparate ? plain : plain.replace(/(?<=\d),(?=\d)/g, ".");
}

function looksLikeId(word: string): boolean {
    if (/^-?\d+$/.test(word)) return word.length >= (word.startsWith("-") ? 9 : 4);
    // "face" and "added" are hex too, but are words.
    return /^(0x)?[0-9a-f]{1,8}$/.test(word) && word.length >= (/\d/.test(word) ? 4 : 8);
}

function asHex(word: string): number[] {
    return /^(0x)?[0-9a-f]{1,8}$/.test(word) ? [parseInt(word, 16)] : [];
}

function asDecimal(word: string): number[] {
    return /^-?\d+$/.test(word) && Math.abs(Number(word)) < 2 ** 32 ? [Number(word) >>> 0] : [];
}

/** What one word can mean as the id of a record or a cell: digits alone can be hex or decimal. */
export function readId(text: string): number[] {
    const word = text.toLowerCase().replace(/^[\s,"]+|[\s,"]+$/g, "");
    return [...asHex(word), ...(word.startsWith("0") ? [] : asDecimal(word))];
}

function idsOf(word: string, command: string | undefined): number[] {
    if (command === "teleloc") return asHex(word);
    if (command === "telexyz") return word.startsWith("0x") ? asHex(word) : asDecimal(word);
    if (word.replace("0x", "").length > 5) return readId(word);
    const landblocks = /^\d{5}$/.test(word) ? asDecimal(word) : asHex(word);
    return landblocks.filter((id) => id <= 0xffff).map((id) => id * 0x10000);
}

/** Takes that many numbers off the front, in the order of `axes` if each has its label. */
function takeNumbers(words: Word[], axes: string, label: RegExp): { taken: Word[]; labels: string } | undefined {
    const taken: Word[] = [];
    let labels = "";
    while (taken.length < axes.length) {
        const named: string[] = [];
        while (label.test(words[0]?.text ?? ""))
            named.push(...(axisLabel.exec(words.shift()?.text ?? "") ?? []).slice(1));
        const word = words.shift();
        if (word === undefined || Number.isNaN(word.number)) return undefined;
        // Several in a row are a heading, such as "x y z".
        if (named.length === 1) labels += named.join("");
        taken.push(word);
    }
    const isLabelled = [...axes].every((axis) => labels.includes(axis));
    return {
        taken: isLabelled ? [...axes].flatMap((axis) => taken[labels.indexOf(axis)] ?? []) : taken,
        labels: isLabelled ? axes : labels,
    };
}

/** Why the numbers could as well mean another point. */
function doubtAbout(point: Word[], rest: Word[]): string | undefined {
    const closes = (word?: Word): boolean => /[)\]}>]/.test(word?.after ?? "");
    if (/[([{<]/.test(point[0]?.before ?? "") && !closes(point[0]) && closes(point[1])) {
        return "its brackets hold only two numbers";
    }
    const run = [...point];
    for (const word of rest) {
        if (Number.isNaN(word.number) || closes(run.at(-1))) break;
        run.push(word);
    }
    const afterCommas = run.slice(1).filter((word) => word.before === ",");
    const couldBeDecimals = run.length < 7 || afterCommas.some((word) => /^0\d/.test(word.text));
    if (run.length > 3 && afterCommas.length > 0 && couldBeDecimals && run.every((word) => !word.text.includes("."))) {
        return "its commas could be decimal commas, or could part the numbers";
    }
    const [w = 0, x, y, z = 0] = run.slice(2).map((word) => word.number);
    const isUpright = x === 0 && (y === 0 || w === 0);
    if (run.length === 6 && isUpright && Math.abs(Math.hypot(w, y ?? 0, z) - 1) < 0.005) {
        return "its last four numbers look like a rotation, which leaves only two for the point";
    }
    return undefined;
}

/** `before` is the words just before the id, which can tell who wrote the line. */
function readRotation(words: Word[], before: string, isLikeTelexyz: boolean): Rotation {
    const heading = words
        .slice(0, 2)
        .map((word) => word.text)
        .find((word) => /^(facing|wxyz|xyzw)$/.test(word));
    const read = takeNumbers(words, "wxyz", rotationLabel);
    const length = Math.hypot(...(read?.taken ?? []).map((word) => word.number));
    if (read === undefined || length < 0.5 || length > 2) return unturned;
    const [a = 1, b = 0, c = 0, d = 0] = read.taken.map((word) => word.number / length);
    const [wFirst, wLast]: [Rotation, Rotation] = [
        [a, b, c, d],
        [d, a, b, c],
    ];
    if (read.labels === "wxyz" || heading === "wxyz") return wFirst;
    if (heading !== undefined || /telexyz|\dz\b/.test(before)) return wLast;
    if (/teleloc|location|values/.test(before)) return wFirst;
    const isUpright = ([, x, y]: Rotation): boolean => Math.hypot(x, y) < 0.0002;
    if (isUpright(wFirst) !== isUpright(wLast)) return isUpright(wFirst) ? wFirst : wLast;
    return isLikeTelexyz ? wLast : wFirst;
}

/** With how convincing it is: after a command, with a cell's id, or with a landblock's. */
function placeAt(words: Word[], index: number, hasCommas: boolean): [number, WrittenPlace | string] | undefined {
    const id = words[index]?.text ?? "";
    const command = ["teleloc", "telexyz"].find((name) => name === words[index - 1]?.text);
    if (command === undefined && !looksLikeId(id)) return undefined;
    const rest = words.slice(index + 1);
    const read = takeNumbers(rest, "xyz", pointLabel);
    if (read === undefined || read.taken.some((word) => Math.abs(word.number) > maxCoordinate)) return undefined;

    const conviction = command !== undefined ? 2 : Number(id.replace("0x", "").length > 5);
    const doubt = "xyz".startsWith(read.labels)
        ? doubtAbout(read.taken, rest)
        : "its labels do not name x, y and z once each";
    const before = words
        .slice(Math.max(0, index - 4), index)
        .map((word) => word.text)
        .join(" ");
    const [x = 0, y = 0, z = 0] = read.taken.map((word) => word.number);
    const rotation = readRotation(rest, before, !hasCommas && /^\d{9,}$/.test(id));
    return [conviction, doubt ?? { ids: idsOf(id, command), point: [x, y, z], rotation }];
}

function readMapCoordinates(plain: string): WrittenPlace | string | undefined {
    const measure = (letters: string): string => String.raw`(-?\d+(?:\.\d*)?)\s*([${letters}])(?![a-z])[\s,/]*`;
    const found = new RegExp(String.raw`(?<![\w.])${measure("nsew")}${measure("nsew")}(?:${measure("z")})?`).exec(
        plain,
    );
    if (found === null) return undefined;
    const metres = (positive: string, negative: string): number => {
        const at = [2, 4].find((group) => found[group] === positive || found[group] === negative) ?? NaN;
        return Math.round(1000 * (240 * Number(found[at - 1]) * (found[at] === positive ? 1 : -1) + 24468)) / 1000;
    };
    const [x, y] = [metres("e", "w"), metres("n", "s")];
    if (Number.isNaN(x + y)) return undefined;
    if (Math.min(x, y) < 0 || Math.max(x, y) >= 192 * 255) return "it is off the map";
    const id = (Math.floor(x / 192) * 0x100 + Math.floor(y / 192)) * 0x10000;
    const point: WrittenPlace["point"] =
        found[5] === undefined ? [x % 192, y % 192] : [x % 192, y % 192, Number(found[5])];
    return { ids: [id], point, rotation: unturned };
}

/** The first of the most convincing places among the words. A string says why that is not clearly one. */
export function readPlace(text: string): WrittenPlace | string | undefined {
    const plain = plainSpelling(text.slice(0, 4096));
    const words = splitWords(plain);
    const found = words
        .map((_, index) => placeAt(words, index, plain.includes(",")))
        .filter((one) => one !== undefined);
    return found.sort(([a], [b]) => b - a)[0]?.[1] ?? readMapCoordinates(plain);
}
