// The one shader. The light is worked out when the buffers are made, so it has only to outline, hatch and cut.
import { Color, DoubleSide, FrontSide, GreaterDepth, LessEqualDepth, ShaderMaterial } from "three";

/** A height above everything, for a cut that takes nothing away. */
export const uncut = 1e9;

export interface Paint {
    color: string;
    opacity: number;
    /** Shared by all that the height slider cuts. */
    cut: { value: number };
    /** Of the faces' brightness and hatching: 0 for none, 1 for all. */
    shading?: number;
    outlined?: boolean;
    frontOnly?: boolean;
    /** Among faces in one plane, the greatest is seen. The outlines of a selection are at 0. */
    priority?: number;
    /** Draws only what is behind something else. */
    whereHidden?: boolean;
}

const vertexShader = `
    attribute vec4 look, inset;
    uniform float priority;
    varying vec3 seen, inside;
    void main() {
        seen = vec3(look.xy, position.z);
        inside = inset.xyz;
        vec3 fromEye = (modelViewMatrix * vec4(position, 1.0)).xyz;
        // Along the line of sight, which changes its depth and not its place in the picture.
        fromEye -= priority * (isOrthographic ? vec3(0.0, 0.0, -0.005) : 0.0003 * fromEye);
        gl_Position = projectionMatrix * vec4(fromEye, 1.0);
    }`;

// A polygon draws its own outline. Separate lines would show through thin walls from afar.
const fragmentShader = `
    uniform vec3 color;
    uniform float opacity, shading, outline, cut;
    varying vec3 seen, inside;
    void main() {
        vec3 perPixel = max(fwidth(inside), 1e-6);
        vec3 nearness = (1.0 - smoothstep(0.2, 1.3, inside / perPixel)) * (1.0 - smoothstep(0.05, 0.3, perPixel));
        float line = outline * max(nearness.x, max(nearness.y, nearness.z));
        if (seen.z > cut) discard;
        float stripe = step(0.65, fract((gl_FragCoord.x + gl_FragCoord.y) / 9.0));
        float brightness = gl_FrontFacing ? seen.x * (1.0 + seen.y * (0.15 - 0.55 * stripe)) : 0.45;
        float darkening = opacity > 0.5 ? 0.32 * line : 0.0;
        gl_FragColor = vec4(color * mix(1.0, brightness, shading) * (1.0 - darkening), max(opacity, 0.8 * line));
    }`;

export function materialOf(paint: Paint): ShaderMaterial {
    return new ShaderMaterial({
        vertexShader,
        fragmentShader,
        uniforms: {
            color: { value: new Color(paint.color) },
            opacity: { value: paint.opacity },
            shading: { value: paint.shading ?? 0 },
            outline: { value: paint.outlined ? 1 : 0 },
            priority: { value: paint.priority ?? 0 },
            cut: paint.cut,
        },
        side: paint.frontOnly ? FrontSide : DoubleSide,
        forceSinglePass: true,
        transparent: paint.opacity < 1,
        depthWrite: paint.opacity === 1,
        depthFunc: paint.whereHidden ? GreaterDepth : LessEqualDepth,
    });
}
