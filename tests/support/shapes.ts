// Scenery for scenarios, given by its extents: `x: [1, 3]` reaches from x = 1 to x = 3. The action runs along +X.
import { box, heightfield, merge, stairs, wall } from '../../levels/builder.js';

const WIDE = [-100, 100];
const middle = ([low, high]) => (low + high) / 2;
const span = ([low, high]) => high - low;
const footprint = (x, z) => ({ x: middle(x), z: middle(z), width: span(x), depth: span(z) });

export const degrees = (angle) => (angle * Math.PI) / 180;

/** A level sheet. */
export const floor = ({ x = WIDE, y = 0, z = WIDE, ...rest } = {}) => heightfield({ ...footprint(x, z), y, ...rest });

export const block = ({ x, y, z = WIDE }) => box({ ...footprint(x, z), y: y[0], height: span(y) });

/** An upright sheet between two [x, z] points. */
export const screen = (from, to, y = [0, 6]) =>
  wall({ from: { x: from[0], z: from[1] }, to: { x: to[0], z: to[1] }, y: y[0], height: span(y) });

/** An upright sheet across the way. */
export const barrier = (x, y) => screen([x, WIDE[0]], [x, WIDE[1]], y);

/** Four sheets around the origin, each `reach` from it. */
export const pen = (reach) =>
  merge([-reach, reach].flatMap((at) => [screen([at, -reach], [at, reach]), screen([-reach, at], [reach, at])]));

/** Two sheets along X, between which characters of the default size fit only in single file. */
export const chute = ([start, end]) => merge([-0.33, 0.33].map((z) => screen([start, z], [end, z])));

/** A tilted sheet between two [x, y] points, with nothing under it. */
export const incline = ([x0, y0], [x1, y1], surface = 0) =>
  floor({ x: [x0, x1], y: (y0 + y1) / 2, z: [-30, 30], heightAt: (x) => (x * (y1 - y0)) / (x1 - x0), surface });

/** 30 m of incline that leaves the ground at `x`. */
export const hillside = (x, angle, surface) =>
  incline([x, 0], [x + 30 * Math.cos(degrees(angle)), 30 * Math.sin(degrees(angle))], surface);

/** An incline from the ground at `start` to a plateau that begins at `end`. */
export const rampToPlateau = ([start, end], height) =>
  merge([incline([start, 0], [end, height]), floor({ x: [end, 60], y: height })]);

/** Steps from the ground at `start` up to a plateau. */
export function stairsToPlateau(start, { steps, rise, run }) {
  const [depth, height] = [steps * run, steps * rise];
  const flight = stairs({ x: start + depth / 2, width: 60, depth, height, steps, yaw: Math.PI / 2 });
  return merge([flight, floor({ x: [start + depth, 60], y: height })]);
}
