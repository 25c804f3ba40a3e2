// The canvas and its two cameras. A frame is drawn only when something has changed.
import {
    type Box3,
    Color,
    ColorManagement,
    LinearSRGBColorSpace,
    MOUSE,
    OrthographicCamera,
    PerspectiveCamera,
    type Ray,
    Raycaster,
    Scene,
    Sphere,
    Vector2,
    Vector3,
    WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { freeArea } from "./free_area";

// Colours are given in sRGB and drawn as they are given, so that they match the legend.
ColorManagement.enabled = false;

const fieldOfView = 40;
const halfHeightAtUnitDistance = Math.tan((fieldOfView / 2) * (Math.PI / 180));
const margin = 1.05;
const flightMilliseconds = 500;
/** Not quite vertical, so that north is up. */
const fromAbove = new Vector3(0, -1e-4, 1).normalize();

/** The three.js layer that only the top-down camera sees. */
export const onlyFromAbove = 1;
export const fromSouthEast = new Vector3(0.3, -0.65, 0.7).normalize();

export interface View {
    target: Vector3;
    /** From the target to the camera. */
    offset: Vector3;
}

export class Stage {
    readonly scene = new Scene();
    /** Called after each frame. */
    onDrawn: () => void = () => undefined;

    private readonly renderer: WebGLRenderer;
    /** The controls always move this one. The top-down camera follows it. */
    private readonly eye = new PerspectiveCamera(fieldOfView);
    private readonly plan = new OrthographicCamera();
    private readonly controls: OrbitControls;
    private readonly world: Sphere;
    /** Set while the view is top-down: the direction to go back to. */
    private tilted: Vector3 | null = null;
    /** In CSS pixels, from the canvas's middle to where the target is shown: in the middle of what was free. */
    private readonly shift = new Vector2();
    private frameRequested = false;
    /** Moves the camera a step, and says whether it has arrived. */
    private flight: ((now: number) => boolean) | null = null;

    constructor(
        readonly canvas: HTMLCanvasElement,
        context: WebGL2RenderingContext,
        everything: Box3,
    ) {
        this.world = everything.getBoundingSphere(new Sphere());
        this.world.radius = Math.max(this.world.radius, 1);
        this.renderer = new WebGLRenderer({ canvas, context });
        this.renderer.localClippingEnabled = true;
        this.renderer.outputColorSpace = LinearSRGBColorSpace;
        this.scene.background = new Color("#10141A");
        this.plan.layers.enable(onlyFromAbove);
        this.eye.up.set(0, 0, 1);
        this.eye.position.copy(fromSouthEast);
        this.controls = new OrbitControls(this.eye, canvas);
        this.controls.zoomToCursor = true;
        this.controls.screenSpacePanning = false;
        this.controls.minDistance = 0.3;
        this.controls.maxDistance = 20 * this.world.radius;
        this.controls.addEventListener("change", () => this.redraw());
        this.controls.addEventListener("start", () => (this.flight = null));
        new ResizeObserver(() => this.resize()).observe(canvas);
        this.resize();
    }

    get isTopDown(): boolean {
        return this.tilted !== null;
    }

    /** From the point that is looked at to the camera, of unit length. */
    get direction(): Vector3 {
        return this.eye.position.clone().sub(this.controls.target).normalize();
    }

    /** Radians by which north is turned clockwise on the screen. */
    get northAngle(): number {
        return this.controls.getAzimuthalAngle();
    }

    get view(): View {
        const { target } = this.controls;
        return { target: target.clone(), offset: this.eye.position.clone().sub(target) };
    }

    /** Where on the canvas the point that is looked at is. */
    get focusPoint(): Vector2 {
        return this.size.multiplyScalar(0.5).add(this.shift);
    }

    /** Whether it is top-down is set first. */
    setView({ target, offset }: View): void {
        this.flight = null;
        this.shift.copy(this.shiftToFreeArea());
        this.look(
            target,
            target.clone().add(this.isTopDown ? fromAbove.clone().multiplyScalar(offset.length()) : offset),
        );
    }

    /** From the same direction and distance as now. */
    lookAt(target: Vector3): void {
        this.setView({ ...this.view, target });
    }

    /** Over level ground, by so many CSS pixels at the target. */
    pan(right: number, up: number): void {
        const metres = (2 * halfHeightAtUnitDistance * this.controls.getDistance()) / this.size.y;
        const way = new Vector3(right, up, 0).applyAxisAngle(this.eye.up, this.northAngle).multiplyScalar(metres);
        this.flight = null;
        this.look(this.controls.target.clone().add(way), this.eye.position.clone().add(way));
    }

    /** In radians. */
    orbit(right: number, up: number): void {
        if (this.isTopDown) return;
        const { target, offset } = this.view;
        const tilt = Math.min(Math.max(offset.angleTo(this.eye.up) - up, 0.05), Math.PI - 0.05);
        const level = offset.clone().setZ(0).normalize().applyAxisAngle(this.eye.up, right);
        this.flight = null;
        this.look(
            target,
            level.multiplyScalar(Math.sin(tilt)).setZ(Math.cos(tilt)).multiplyScalar(offset.length()).add(target),
        );
    }

    zoom(factor: number): void {
        const { target, offset } = this.view;
        this.flight = null;
        this.look(target, offset.divideScalar(factor).add(target));
    }

    /** Moves the view only if the point is hidden by the card. */
    keepInSight(point: Vector3): void {
        const place = this.project(point);
        if (place === null || freeArea().containsPoint(place)) return;
        this.flyTo(point, point.clone().add(this.view.offset), true);
    }

    setTopDown(topDown: boolean): void {
        const direction = topDown ? fromAbove : (this.tilted ?? this.direction);
        this.tilted = topDown ? (this.tilted ?? this.direction) : null;
        this.controls.enableRotate = !topDown;
        this.controls.mouseButtons.LEFT = topDown ? MOUSE.PAN : MOUSE.ROTATE;
        this.flight = null;
        const { target } = this.controls;
        this.look(target, target.clone().addScaledVector(direction, this.controls.getDistance()));
    }

    /** How far from its middle, in that direction, the camera must be to take in the box. */
    distanceFor(box: Box3, direction: Vector3): number {
        const right = this.eye.up.clone().cross(direction).normalize();
        const above = direction.clone().cross(right);
        const half = box.getSize(new Vector3()).multiplyScalar(0.5);
        const free = freeArea().getSize(new Vector2()).divideScalar(this.size.y);
        const needed = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => {
            const corner = new Vector3(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1).multiply(half);
            const across = Math.max(Math.abs(corner.dot(right)) / free.x, Math.abs(corner.dot(above)) / free.y);
            return (margin * across) / halfHeightAtUnitDistance + (this.isTopDown ? 0 : corner.dot(direction));
        });
        return Math.max(this.controls.minDistance, ...needed);
    }

    /** Brings the box into the middle of what is free of the view. */
    show(box: Box3, direction: Vector3, animated: boolean): void {
        const target = box.getCenter(new Vector3());
        const back = this.isTopDown ? fromAbove : direction;
        this.flyTo(target, target.clone().addScaledVector(back, this.distanceFor(box, back)), animated);
    }

    /** Through a point of the canvas, in CSS pixels. */
    rayAt(x: number, y: number): Ray {
        const caster = new Raycaster();
        const { clientWidth, clientHeight } = this.canvas;
        caster.setFromCamera(new Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight), this.camera());
        return caster.ray;
    }

    /** Where a point is on the canvas, or null if it is behind the camera. */
    project(point: Vector3): Vector2 | null {
        const { x, y, z } = point.clone().project(this.camera());
        if (z > 1) return null;
        return new Vector2(((x + 1) / 2) * this.canvas.clientWidth, ((1 - y) / 2) * this.canvas.clientHeight);
    }

    redraw(): void {
        if (this.frameRequested) return;
        this.frameRequested = true;
        requestAnimationFrame(() => {
            if (this.flight?.(performance.now())) this.flight = null;
            this.frameRequested = false;
            this.renderer.render(this.scene, this.camera());
            this.onDrawn();
            if (this.flight) this.redraw();
        });
    }

    private get size(): Vector2 {
        return new Vector2(Math.max(1, this.canvas.clientWidth), Math.max(1, this.canvas.clientHeight));
    }

    private shiftToFreeArea(): Vector2 {
        return freeArea().getCenter(new Vector2()).addScaledVector(this.size, -0.5);
    }

    private flyTo(target: Vector3, position: Vector3, animated: boolean): void {
        const [oldTarget, oldPosition] = [this.controls.target.clone(), this.eye.position.clone()];
        const [oldShift, shift] = [this.shift.clone(), this.shiftToFreeArea()];
        const start = performance.now();
        const isInstant = !animated || matchMedia("(prefers-reduced-motion: reduce)").matches;
        const step = (now: number): boolean => {
            const time = isInstant ? 1 : Math.min(1, (now - start) / flightMilliseconds);
            const eased = time * time * (3 - 2 * time);
            this.shift.lerpVectors(oldShift, shift, eased);
            this.look(oldTarget.clone().lerp(target, eased), oldPosition.clone().lerp(position, eased));
            return time === 1;
        };
        this.flight = step(start) ? null : step;
    }

    private look(target: Vector3, position: Vector3): void {
        this.controls.target.copy(target);
        this.eye.position.copy(position);
        this.controls.update();
        this.redraw();
    }

    /** The one in use, with a depth range no wider than the view needs. */
    private camera(): PerspectiveCamera | OrthographicCamera {
        const distance = this.controls.getDistance();
        const { eye, plan, world } = this;
        if (this.isTopDown) {
            const half = distance * halfHeightAtUnitDistance;
            Object.assign(plan, { left: -half * eye.aspect, right: half * eye.aspect, top: half, bottom: -half });
            plan.position.copy(this.controls.target).setZ(world.center.z + world.radius + 1);
            plan.far = 2 * world.radius + 2;
        } else {
            eye.near = distance / 50;
            eye.far = eye.position.distanceTo(world.center) + world.radius + distance;
        }
        const camera = this.isTopDown ? plan : eye;
        const { x: width, y: height } = this.size;
        camera.setViewOffset(width, height, -this.shift.x, -this.shift.y, width, height);
        camera.updateMatrixWorld();
        return camera;
    }

    private resize(): void {
        const { x: width, y: height } = this.size;
        this.shift.copy(this.shiftToFreeArea());
        this.renderer.setPixelRatio(devicePixelRatio);
        this.renderer.setSize(width, height, false);
        this.eye.aspect = width / height;
        this.redraw();
    }
}
