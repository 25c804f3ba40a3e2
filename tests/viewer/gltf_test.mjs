import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
    blockedWalk, dumpOfTown, load, parseJson, phantomPost, writeScene, writeSnapshot,
} from "./support.mjs";

/**
 * @typedef {{ issues: { messages: { severity: number, code: string }[] } }} Report
 * @typedef {{ name: string, mesh?: number, children?: number[], translation?: number[], rotation?: number[],
 *             scale?: number[], extras?: Record<string, unknown> }} GltfNode
 * @typedef {{ nodes: GltfNode[], accessors: { bufferView: number }[],
 *             bufferViews: { byteOffset?: number, byteLength: number }[],
 *             meshes: { name: string, primitives: { attributes: { POSITION: number }, indices: number }[] }[] }} Gltf
 */

const validator = /** @type {{ validateBytes(bytes: Uint8Array): Promise<Report> }} */ (
    await load("gltf-validator/index.js")
);
const three = /** @type {typeof import("three")} */ (await load("three/build/three.module.js"));
const town = ["datdump", "--landblock", "7F7F"];

/**
 * Writes a scene and has the Khronos validator find neither error nor warning in it.
 * @param {string[]} command @param {number} [status]
 * @returns {Promise<{ gltf: Gltf, bytesOf: (accessor: number) => ArrayBuffer, complaints: string }>}
 */
async function validScene(command, status) {
    const { path, complaints } = writeScene("scene.glb", command, status);
    const file = readFileSync(path);
    const report = await validator.validateBytes(new Uint8Array(file));
    assert.deepEqual(report.issues.messages.filter((message) => message.severity <= 1), []);
    const jsonEnd = 20 + file.readUInt32LE(12);
    const gltf = /** @type {Gltf} */ (parseJson(file.toString("utf8", 20, jsonEnd)));
    /** @param {number} accessor */
    const bytesOf = (accessor) => {
        const view = gltf.bufferViews[gltf.accessors[accessor]?.bufferView ?? -1];
        assert(view);
        const start = jsonEnd + 8 + (view.byteOffset ?? 0);
        return new Uint8Array(file.subarray(start, start + view.byteLength)).buffer;
    };
    return { gltf, bytesOf, complaints };
}

/** @param {Gltf} gltf @param {string} name @returns {GltfNode} */
function nodeNamed(gltf, name) {
    return gltf.nodes.find((node) => node.name === name) ?? assert.fail(`no node is named ${name}`);
}

void test("the town is valid, and its nodes are named by kind and id and carry their ids", async () => {
    const { gltf } = await validScene(town);
    assert.equal(gltf.nodes.filter((node) => node.extras?.kind === "landcell").length, 64);
    assert.equal(nodeNamed(gltf, "building 0x01000016").extras?.cell, "0x7F7F002A");
    assert.equal(nodeNamed(gltf, "static 0x0200000A").extras?.shape_source, "none");
    const vestibule = nodeNamed(gltf, "room 0x7F7F0104").children?.map((child) => gltf.nodes[child]?.extras?.leads_to);
    assert.deepEqual(vestibule?.sort(), ["0x7F7F0105", "outdoors", undefined]);
});

void test("the dungeon is valid, and each mesh is stored once", async () => {
    const { gltf } = await validScene(["datdump", "--landblock", "017F"]);
    assert.equal(gltf.nodes.filter((node) => node.extras?.kind === "room").length, 48);
    assert.equal(gltf.accessors.length, 2 * new Set(gltf.meshes.map((mesh) => mesh.name)).size);
    assert(gltf.nodes.filter((node) => node.extras?.cylsphere !== undefined).length > 5);
    assert.equal(gltf.meshes.filter((mesh) => mesh.name === "cylinder").length, 1);
});

void test("y is up, north is -z, and the ground's triangles face up", async () => {
    const { gltf, bytesOf } = await validScene(["datdump", "--cell", "0x7F7F0016"]);
    const primitive = gltf.meshes[nodeNamed(gltf, "landcell 0x7F7F0016").mesh ?? -1]?.primitives[0];
    assert(primitive);
    const positions = new Float32Array(bytesOf(primitive.attributes.POSITION));
    const indices = new Uint32Array(bytesOf(primitive.indices));
    const corners = [...indices].map((index) => new three.Vector3().fromArray(positions, 3 * index));
    const box = new three.Box3().setFromPoints(corners);
    assert.deepEqual([...box.min, ...box.max], [48, 98, -144, 72, 98, -120]);
    for (const first of [0, 3]) {
        assert.equal(new three.Triangle(...corners.slice(first, first + 3)).getNormal(new three.Vector3()).y, 1);
    }
});

void test("every object of the dump has its node, with its cells and at its pose", async () => {
    const { gltf } = await validScene(town);
    /** @param {number[]} point @returns {string} */
    const yUp = ([x = 0, y = 0, z = 0]) => String([x, z, -y].map(Math.fround));
    let turned = 0;
    for (const { kind, model, cell, cells, shapes: [shape, ...others] } of dumpOfTown().objects) {
        const alike = gltf.nodes.filter((node) => node.name === `${kind} ${model}` && node.extras?.cell === cell);
        assert(alike.some((node) => String(node.extras?.cells) === String(cells)), `${kind} ${model} in ${cell}`);
        if (shape?.frame === undefined || others.length > 0) continue;
        const { origin, rotation: { w, x, y, z } } = shape.frame;
        const node = alike.find((one) => String(one.translation) === yUp(origin));
        assert(node, `${kind} ${model} at ${String(origin)}`);
        const expected = new three.Vector3(1, 2, 3).applyQuaternion(new three.Quaternion(x, y, z, w));
        const found = new three.Vector3(1, 3, -2).applyQuaternion(new three.Quaternion(...(node.rotation ?? [])));
        assert(found.distanceTo(new three.Vector3(expected.x, expected.z, -expected.y)) < 1e-4);
        if (node.rotation) turned++;
    }
    assert(turned > 10);
});

void test("a neighbouring landblock stands beside the first", async () => {
    const { gltf } = await validScene(["datdump", "--landblock", "7F7F", "--landblock", "8080"]);
    assert.deepEqual(nodeNamed(gltf, "landblock 0x8080").translation, [192, 0, -192]);
});

void test("one model, one cell and a blocked walk are valid", async () => {
    nodeNamed((await validScene(["datdump", "0x02000002"])).gltf, "model 0x02000002");
    nodeNamed((await validScene(["datdump", "0x7F7F0111"])).gltf, "interior 0x02000008");
    const { gltf } = await validScene(blockedWalk);
    assert.equal(nodeNamed(gltf, "blocker 0x01000009").extras?.channel, "objects");
    nodeNamed(gltf, "path of the mover");
});

void test("a shape that cannot be drawn is left out and reported, and the file is still valid", async () => {
    const lines = [phantomPost("thin", { radius: 0 }), phantomPost("vast", { height: 3e38 }), phantomPost("sound")];
    const { gltf, complaints } = await validScene(["dataudit", "snapshot", writeSnapshot("odd.jsonl", lines)], 1);
    assert.match(complaints, /not drawn: cylinder of client thin: it has no size \(and 1 more/);
    assert.match(String(gltf.nodes.at(-1)?.extras?.left_out), /client vast: its size is not finite, or is larger/);
    assert.equal(nodeNamed(gltf, "client thin").mesh, undefined);
    assert.deepEqual(nodeNamed(gltf, "client sound").scale, [0.5, 2, 0.5]);
});
