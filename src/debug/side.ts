import type { Text } from 'pixi.js';
import type { Vector } from '../../levels/mesh.js';
import { listRoster } from '../../systems/state/roster.js';
import { Blocked, GroundState } from '../index.js';
import { createText, MARGIN, Pane } from './draw/pane.js';
import { blockerOf, drawArrow, drawForces, drawTrail, NORMAL_LENGTH, SELECTION_LEGEND } from './draw/selection.js';
import { WALL_UP } from './draw/tile.js';
import { drawTriggersInSection } from './draw/volumes.js';
import { listPieces } from './geometry/pieces.js';
import { cutSection, dropRay, type Plane, type Segment } from './geometry/section.js';
import { positionOf } from './motion.js';
import { Colour } from './theme.js';
import type { View, ViewOptions } from './view.js';
import { sectionAxis, type Watch } from './watch.js';

/** Pixels per metre. */
const ZOOM = { least: 10, most: 1000 };
/** Metres: how much height it shows at first. */
const FIRST_SPAN = 3.6;
/** Metres beyond its own radius from the plane at which a neighbour has faded out. */
const NEIGHBOUR_REACH = 0.6;
/** Pixels: the band behind a face that shows which side is solid. */
const BAND = 7;

/** Creates the cross-section through the selected character. Drag pans and the wheel zooms. */
export function createSideView(watch: Watch, options: ViewOptions): View {
  return new Side(watch, options);
}

/** The viewport's coordinates are metres from the character's waist: along the plane, and down. */
class Side extends Pane implements View {
  private plane: Plane = { x: 0, y: 0, z: 0, alongX: 1, alongZ: 0 };
  private readonly title = createText('');
  private readonly parts: Text[] = ['head', 'body', 'feet', 'knee'].map((name) => createText(name));

  constructor(
    private readonly watch: Watch,
    options: ViewOptions,
  ) {
    super('createSideView', options, Colour.panel);
    this.viewport.drag().pinch().wheel().clampZoom({ minScale: ZOOM.least, maxScale: ZOOM.most });
    this.zoom = options.height / FIRST_SPAN;
    this.viewport.moveCenter(0, 0.1);
    this.title.position.set(MARGIN + 5, MARGIN);
    this.addChild(this.title, ...this.parts);
    this.showLegend([...SELECTION_LEGEND, [Colour.steep, 'too steep'], [Colour.path, 'ray, normal']]);
  }

  update(): void {
    const { watch, pen, project } = this;
    const { world, selected, section } = watch;
    const along = section === 'heading' ? 'its heading' : section.toUpperCase();
    this.title.text = selected ? `Section along ${along}` : 'Click a character to see a section through it';
    if (!selected) for (const part of this.parts) part.visible = false;
    if (selected) {
      const { x, y, z } = positionOf(world, selected);
      this.plane = { x, y: y + world.characters.Collider.height[selected] / 2, z, ...sectionAxis(watch) };
      const { left, right, top, bottom } = this.viewport;
      const window = { minU: left, maxU: right, minV: -bottom, maxV: -top };
      const segments = listPieces(world).flatMap((piece) => cutSection(piece, this.plane, window));
      this.drawGrid();
      this.drawLevel(segments);
      drawTriggersInSection(pen, project, world, this.plane);
      this.drawNeighbours();
      drawTrail(pen, project, watch);
      this.drawSpheres();
      this.drawRay(segments);
      drawForces(pen, project, watch);
    }
    this.drawPlate(this.title.x, this.title.x + this.title.width, this.title.y + this.title.height / 2);
    this.finish();
  }

  private readonly project = ({ x, y, z }: Vector) => {
    const { plane, viewport, zoom } = this;
    const u = (x - plane.x) * plane.alongX + (z - plane.z) * plane.alongZ;
    return { x: viewport.x + u * zoom, y: viewport.y - (y - plane.y) * zoom };
  };

  /** A line at each whole metre of the world. */
  private drawGrid(): void {
    const { scale, width, height } = this.camera;
    const origin = this.project({ x: 0, y: 0, z: 0 });
    const isAlongAxis = this.watch.section !== 'heading';
    this.pen.ink(Colour.grid, 1);
    for (let y = origin.y % scale; y < height; y += scale) this.pen.line(0, y, width, y);
    for (let x = (isAlongAxis ? origin.x : this.viewport.x) % scale; x < width; x += scale)
      this.pen.line(x, 0, x, height);
  }

  private drawLevel(segments: Segment[]): void {
    const { pen } = this;
    const { x, y, scale } = this.camera;
    const draw = ({ fromU, fromV, toU, toV }: Segment, shiftX: number, shiftY: number): void =>
      pen.line(
        x + fromU * scale + shiftX,
        y - fromV * scale + shiftY,
        x + toU * scale + shiftX,
        y - toV * scale + shiftY,
      );
    pen.ink(Colour.section, BAND, 1, 'flat');
    for (const segment of segments) {
      const shift = BAND / 2 / Math.hypot(segment.normalU, segment.normalY);
      draw(segment, -segment.normalU * shift, segment.normalY * shift);
    }
    const minUp = Math.cos(this.watch.world.characters.Collider.maxSlope[this.watch.selected]);
    for (const segment of segments) {
      const up = Math.abs(segment.normalY);
      pen.ink(segment.entity ? Colour.solid : up > WALL_UP && up < minUp ? Colour.steep : Colour.wall, 1.5);
      draw(segment, 0, 0);
    }
  }

  private drawNeighbours(): void {
    const { pen, plane, zoom } = this;
    const { world, selected } = this.watch;
    const { Position, Collider, internal } = world.characters;
    const { alongX, alongZ } = plane;
    const everyone = listRoster(internal.colliders);
    const blocker = blockerOf(world, selected);
    for (let index = 0; index < everyone.length; index++) {
      const eid = everyone[index];
      const aside = Math.abs((Position.z[eid] - plane.z) * alongX - (Position.x[eid] - plane.x) * alongZ);
      const nearness = 1 - aside / (Collider.radius[eid] + NEIGHBOUR_REACH);
      if (!(nearness > 0 || eid === blocker) || eid === selected) continue;
      const { x, y } = this.project(positionOf(world, eid));
      const radius = Collider.radius[eid] * zoom;
      if (x < -radius || x > this.viewport.screenWidth + radius) continue;
      if (eid === blocker) pen.ink(Colour.blocked, 2 * radius, 0.6);
      else pen.ink(Colour.grounded, 2 * radius, 0.4 * nearness);
      pen.line(x, y - radius, x, y - Collider.height[eid] * zoom + radius);
    }
  }

  private drawSpheres(): void {
    const { pen, zoom } = this;
    const { world, selected: eid } = this.watch;
    const { Collider, Status } = world.characters;
    const radius = Collider.radius[eid];
    const head = Collider.height[eid] - radius;
    const feet = Math.min(head, Collider.stepHeight[eid] + radius);
    // The body sphere slides along the spine to whatever it meets.
    const met = Status.blocked[eid] === Blocked.None ? (head + feet) / 2 : Status.height[eid];
    const heights = [head, Math.min(head, Math.max(feet, met)), feet, feet - radius];
    const { x, y } = this.project(positionOf(world, eid));
    const size = radius * zoom;
    pen.ink(Colour.selected, 2 * size, 0.13).line(x, y - head * zoom, x, y - feet * zoom);
    pen.ink(Colour.selected, 1.5);
    for (const height of heights.slice(0, 3)) pen.circle(x, y - height * zoom, size);
    const knee = y - heights[3] * zoom;
    pen.ink(Colour.muted, 1).dashes(x - size - 4, knee, x + size + 0.5 * zoom, knee);
    this.parts.forEach((part, index) => {
      part.position.set(x - size - part.width - 9, y - heights[index] * zoom - part.height / 2);
      const isCrowdedOut = index === 1 && Math.min(heights[1] - feet, head - heights[1]) * zoom < part.height;
      part.visible = size > part.height && !isCrowdedOut;
    });
  }

  private drawRay(segments: Segment[]): void {
    const { pen, plane, project } = this;
    const { world, selected: eid } = this.watch;
    const { Collider, Ground } = world.characters;
    const soles = positionOf(world, eid);
    const knee = { ...soles, y: soles.y + Collider.stepHeight[eid] };
    const hit = { ...soles, y: plane.y + dropRay(segments, knee.y - plane.y) };
    const [from, to] = [project(knee), project(hit)];
    pen.ink(Colour.path, 2).line(from.x, from.y, from.x, Math.min(to.y, this.viewport.screenHeight));
    if (Number.isFinite(to.y)) pen.ink(Colour.path, 7).dot(to.x, to.y);
    if (Ground.state[eid] === GroundState.Airborne) return;
    const normal = { x: Ground.normalX[eid], y: Ground.normalY[eid], z: Ground.normalZ[eid] };
    drawArrow(pen.ink(Colour.path, 2), project, soles, normal, NORMAL_LENGTH);
  }
}
