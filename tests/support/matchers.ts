// The tolerances of the scenarios, and matchers that go with them. Importing this file installs the matchers.
import { expect } from 'vitest';

/** The rounding that a length may show, and the depth in the level that the guarantees allow. */
export const MM = 0.001;
/** The most air that may be left between a character and what it rests against. */
export const GAP = 0.02 + MM;
/** The overlap of two characters that the guarantees allow. */
export const OVERLAP = 0.005;
/** A character that moves less than this in a tick is standing still. */
export const STILL = 1e-4;

const toBeBetween = (value, low, high) => ({
  pass: value >= low && value <= high,
  message: () => `expected ${value} to be between ${low} and ${high}`,
});

expect.extend({
  toBeBetween,
  toBeNear: (value, target, slack) => toBeBetween(value, target - slack, target + slack),
  toStandAt: ({ y, grounded }, height) => ({
    pass: grounded && toBeBetween(y - height, -MM, GAP).pass,
    message: () => `expected to stand at y = ${height}, but is ${grounded ? 'standing' : 'off the ground'} at y = ${y}`,
  }),
  toTouch: (a, b) => toBeBetween(Math.hypot(a.x - b.x, a.z - b.z) - a.radius - b.radius, -OVERLAP, 2 * GAP - MM),
});
