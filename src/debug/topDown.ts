import type { Vector } from '../../levels/mesh.js';
import { listRoster } from '../../systems/state/roster.js';
import { CROWD_LEGENDS, Crowd } from './draw/crowd.js';
import { FloorPlan } from './draw/floorPlan.js';
import { Labels } from './draw/labels.js';
import { Pane } from './draw/pane.js';
import { blockerOf, drawForces, drawRoute, drawTrail } from './draw/selection.js';
import { drawOverheadSolids, drawTriggersFromAbove } from './draw/volumes.js';
import { listPieces, middleOf, sizeOf } from './geometry/pieces.js';
import { datumAt, findFloorHeight, isOnStorey } from './geometry/storey.js';
import { positionOf } from './motion.js';
import { Colour } from './theme.js';
import type { PlanOptions, TopDownView, ViewOptions } from './view.js';
import { sectionAxis, type Watch } from './watch.js';

/** Pixels per metre. */
const ZOOM = { least: 0.05, first: 24, most: 600 };
/** Pixels by which a click may miss a character. */
const CLICK_SLACK = 4;
/** Metres of the section's line on each side of the character. */
const SECTION_REACH = 6;
/** The share of the view that the whole level fills. */
const FILL = 0.86;

/** Creates the floor plan: +X is to the right and +Z is down. Drag pans, the wheel zooms and a click selects. */
export function createTopDownView(watch: Watch, options: ViewOptions & PlanOptions): TopDownView {
  return new TopDown(watch, options);
}

class TopDown extends Pane implements TopDownView {
  private readonly plan: FloorPlan;
  private readonly labels: Labels;
  private readonly crowd: Crowd;
  private legendFor?: Watch['colourBy'];

  constructor(
    private readonly watch: Watch,
    options: ViewOptions & PlanOptions,
  ) {
    super('createTopDownView', options, Colour.background);
    this.plan = this.viewport.addChild(new FloorPlan(options.surfaceColours ?? []));
    this.crowd = new Crowd(options.renderer, options.tints ?? []);
    this.labels = new Labels(options.labels ?? []);
    this.overlay.addChild(this.crowd, this.labels);
    this.viewport.drag().pinch().wheel().clampZoom({ minScale: ZOOM.least, maxScale: ZOOM.most });
    this.viewport.on('drag-start', () => {
      watch.follow = false;
    });
    this.viewport.on('clicked', ({ world: { x, y: z } }) => {
      const eid = this.pick(x, z);
      if (eid) watch.selected = eid;
      const point = eid ? undefined : this.floorAt(x, z);
      if (point) options.onFloorClick?.(point);
    });
    this.zoom = ZOOM.first;
    const { x, z } = watch.selected ? positionOf(watch.world, watch.selected) : middleOf(watch.world.characters.level);
    this.centreOn(x, z);
  }

  get isBusy(): boolean {
    return this.plan.isBusy;
  }

  lookAt(x: number, z: number): void {
    this.watch.follow = false;
    this.centreOn(x, z);
  }

  showAll(): void {
    const { level } = this.watch.world.characters;
    const size = sizeOf(level);
    const { width, height } = this.camera;
    if (size.x + size.z > 0) this.zoom = FILL * Math.min(width / size.x, height / size.z);
    const { x, z } = middleOf(level);
    this.lookAt(x, z);
  }

  toPixels(x: number, z: number): { x: number; y: number } {
    return { x: x * this.zoom + this.viewport.x, y: z * this.zoom + this.viewport.y };
  }

  update(): void {
    const { watch, plan, pen } = this;
    const { world, selected, colourBy } = watch;
    if (selected && watch.follow)
      this.centreOn(world.characters.Position.x[selected], world.characters.Position.z[selected]);
    if (colourBy !== this.legendFor) {
      this.legendFor = colourBy;
      this.showLegend([
        ...CROWD_LEGENDS[colourBy],
        [Colour.wall, 'wall'],
        [Colour.steep, 'too steep (hatched)'],
        [Colour.solid, 'solid'],
        [Colour.trigger, 'trigger, path'],
      ]);
    }
    const { camera } = this;
    const pieces = listPieces(world);
    plan.update(watch, pieces, this.viewport.getVisibleBounds());
    const { storey } = plan.style;
    this.crowd.show(watch, storey, camera);
    this.labels.show(storey, camera);
    drawOverheadSolids(pen, this.project, pieces, storey);
    drawTriggersFromAbove(pen, this.project, watch, storey);
    if (selected) this.drawSelected();
    this.finish();
  }

  private readonly project = ({ x, z }: Vector) => this.toPixels(x, z);

  private centreOn(x: number, z: number): void {
    if (Number.isFinite(x + z)) this.viewport.moveCenter(x, z);
  }

  private drawSelected(): void {
    const { watch, pen, project, zoom } = this;
    const { world, selected } = watch;
    const { x, y } = project(positionOf(world, selected));
    const { alongX, alongZ } = sectionAxis(watch);
    const [reachX, reachY] = [alongX * SECTION_REACH * zoom, alongZ * SECTION_REACH * zoom];
    pen.ink(Colour.selected, 1, 0.45).dashes(x - reachX, y - reachY, x + reachX, y + reachY);
    pen.arrow(x + reachX, y + reachY, 14 * alongX, 14 * alongZ);
    drawTrail(pen, project, watch);
    drawRoute(pen, project, watch);

    const { radius } = world.characters.Collider;
    const blocker = blockerOf(world, selected);
    if (blocker) {
      const place = project(positionOf(world, blocker));
      pen.ink(Colour.blocked, 2.5).circle(place.x, place.y, radius[blocker] * zoom + 2);
    }
    const size = Math.max(3, radius[selected] * zoom);
    pen.ink(Colour.selected, 2 * size + 20, 0.13).dot(x, y);
    pen.ink(Colour.selected, 2.5).circle(x, y, size);
    drawForces(pen, project, watch);
  }

  /** The character on this storey that is nearest to a point and under the pointer, or 0. */
  private pick(x: number, z: number): number {
    const { Position, Collider, internal } = this.watch.world.characters;
    let [nearest, least] = [0, CLICK_SLACK / this.zoom];
    for (const eid of listRoster(internal.colliders)) {
      const gap = Math.hypot(Position.x[eid] - x, Position.z[eid] - z) - Collider.radius[eid];
      if (gap < least && isOnStorey(this.plan.style.storey, Position.x[eid], Position.y[eid], Position.z[eid]))
        [nearest, least] = [eid, gap];
    }
    return nearest;
  }

  private floorAt(x: number, z: number): Vector | undefined {
    const { storey } = this.plan.style;
    const top = datumAt(storey, x, z) + storey.cutHeight;
    const y = findFloorHeight(this.watch.world.characters.level, x, z, top, Number.NEGATIVE_INFINITY);
    return y === undefined ? undefined : { x, y, z };
  }
}
