// Smooth lines whose width is in pixels at any zoom. Pixi's Graphics would tessellate them anew at each change.
import { pack } from '../theme.js';
import { type Material, Vertices } from './vertices.js';

/** Each line is a quad, in which the fragment shader finds the capsule. */
export const LINES: Material = {
  layout: [
    ['aPosition', 'float32x2', 2],
    ['aOther', 'float32x2', 2],
    // Which side of the line, with the width as its size; which end, doubled if it is flat; and the height in metres.
    ['aCorner', 'float32x3', 3],
    ['aColour', 'unorm8x4', 1],
  ],
  vertex: `
    in vec2 aPosition, aOther;
    in vec3 aCorner;
    in vec4 aColour;
    out vec4 vColour, vShape;
    void main() {
      vec2 from = toPixels(aPosition), way = toPixels(aOther) - from;
      float span = length(way), radius = abs(aCorner.x) / 2.;
      vec2 along = span > .001 ? way / span : vec2(1., 0.);
      float cap = abs(aCorner.y) > 1. ? 0. : radius + 1.;
      vec2 place = vec2(sign(aCorner.y) * (span / 2. + cap), sign(aCorner.x) * (radius + 1.));
      vShape = vec4(place, span / 2., radius);
      vColour = aColour;
      gl_Position = project(from + way / 2. + place.x * along + place.y * vec2(-along.y, along.x), aCorner.z);
    }`,
  fragment: `
    in vec4 vColour, vShape;
    void main() {
      float gap = length(vec2(max(abs(vShape.x) - vShape.z, 0.), vShape.y)) - vShape.w;
      float pixel = length(dFdx(vShape.xy));
      finalColor = vec4(vColour.rgb, 1.) * vColour.a * clamp(.5 - gap / pixel, 0., 1.) * uColor;
    }`,
};

const WORDS = 8;
const SIDES = [-1, 1, 1, -1, 1, -1];
const ENDS = [-1, -1, 1, -1, 1, 1];
/** Pixels. */
const ARROW_HEAD = 7;
const DASH = 9;
const MOST_DASHES = 300;

/** Collects lines for a mesh of `LINES`. */
export class Pen extends Vertices {
  /** Metres, for a mesh that tests depth. */
  height = 0;
  private width = 1;
  private colour = 0;
  private cap = 1;

  /** Sets the colour and the width, in pixels, of what is drawn next. */
  ink(colour: number, width: number, alpha = 1, ends: 'round' | 'flat' = 'round'): this {
    this.cap = ends === 'round' ? 1 : 2;
    this.colour = pack(colour, alpha);
    this.width = width;
    return this;
  }

  line(fromX: number, fromY: number, toX: number, toY: number): void {
    let at = this.reserve(SIDES.length * WORDS);
    const { floats, words } = this;
    for (let corner = 0; corner < SIDES.length; corner++, at += WORDS) {
      floats[at] = fromX;
      floats[at + 1] = fromY;
      floats[at + 2] = toX;
      floats[at + 3] = toY;
      floats[at + 4] = SIDES[corner] * this.width;
      floats[at + 5] = ENDS[corner] * this.cap;
      floats[at + 6] = this.height;
      words[at + 7] = this.colour;
    }
  }

  /** A disc as wide as the pen. */
  dot(x: number, y: number): void {
    this.line(x, y, x, y);
  }

  dashes(fromX: number, fromY: number, toX: number, toY: number): void {
    const count = Math.min(MOST_DASHES, Math.ceil(Math.hypot(toX - fromX, toY - fromY) / DASH));
    const [stepX, stepY] = [(toX - fromX) / count, (toY - fromY) / count];
    for (let dash = 0; dash < count; dash++) {
      const [x, y] = [fromX + dash * stepX, fromY + dash * stepY];
      this.line(x, y, x + stepX / 2, y + stepY / 2);
    }
  }

  /** The outline through the corners. */
  polygon(corners: { x: number; y: number }[]): void {
    corners.forEach((from, index) => {
      const to = corners[(index + 1) % corners.length];
      this.line(from.x, from.y, to.x, to.y);
    });
  }

  circle(x: number, y: number, radius: number): void {
    const sides = Math.min(64, 8 + Math.ceil(3 * Math.sqrt(radius)));
    const turn = (2 * Math.PI) / sides;
    for (let side = 0, fromX = x + radius, fromY = y; side < sides; side++) {
      const toX = x + radius * Math.cos((side + 1) * turn);
      const toY = y + radius * Math.sin((side + 1) * turn);
      this.line(fromX, fromY, toX, toY);
      fromX = toX;
      fromY = toY;
    }
  }

  arrow(x: number, y: number, wayX: number, wayY: number): void {
    const length = Math.hypot(wayX, wayY);
    if (!(length >= 2)) return;
    const share = Math.min(0.5, ARROW_HEAD / length);
    const [tipX, tipY, backX, backY] = [x + wayX, y + wayY, -wayX * share, -wayY * share];
    this.line(x, y, tipX, tipY);
    this.line(tipX, tipY, tipX + backX - backY / 2, tipY + backY + backX / 2);
    this.line(tipX, tipY, tipX + backX + backY / 2, tipY + backY - backX / 2);
  }
}
