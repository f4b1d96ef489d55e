import { Container, type Rectangle } from 'pixi.js';
import type { Level } from '../../../levels/level.js';
import type { Vector } from '../../../levels/mesh.js';
import { MAX_X, MAX_Z, MIN_X, MIN_Z, NODE, SKIP } from '../../../levels/tree.js';
import { GroundState } from '../../index.js';
import { middleOf, type Piece, toWorld } from '../geometry/pieces.js';
import { createFlatStorey, hasLeftStorey, type Storey, traceStorey } from '../geometry/storey.js';
import { positionOf } from '../motion.js';
import type { Watch } from '../watch.js';
import { LINES, Pen } from './lines.js';
import { cutTile, FLOORS, type PlanStyle } from './tile.js';
import { createMesh, type TriangleMesh, upload, Vertices } from './vertices.js';

/** Nodes in a tile's subtree, two per triangle. More would make one tile's cut long; fewer, the draw calls many. */
const TILE_NODES = 16_384;
/** A piece with no more nodes than this, such as a lift, is cut at once: it would be seen to lag. */
const SMALL_NODES = 512;
/** Milliseconds a frame after which no more cutting is begun. What is left waits, and the old plan shows meanwhile. */
const BUDGET = 2;
/** The cut's height as a share of the character's: above furniture, below lintels. */
const CUT_SHARE = 0.8;
/** Metres. */
const DEFAULT_CUT = 1.45;
/** Metres that a solid may rise, and travel across, before it is cut again. */
const RECUT_RISE = 0.02;
const RECUT_TRAVEL = 0.5;

interface Tile {
  root: number;
  floors: TriangleMesh;
  lines: TriangleMesh;
  /** What it was last cut for. */
  style?: PlanStyle;
  place?: Vector;
}

/** The level and the solids from above, in metres, cut at the selected character's storey. */
export class FloorPlan extends Container {
  style: PlanStyle;
  /** Some of what is in sight has yet to be cut. */
  isBusy = true;
  private readonly floors = this.addChild(new Container());
  private readonly lines = this.addChild(new Container());
  private readonly tiled = new Map<number, { level: Level; tiles: Tile[] }>();
  private readonly vertices = new Vertices();
  private readonly pen = new Pen();
  private traced?: Level;
  private tracing?: Generator<void, Storey>;

  constructor(surfaceColours: readonly number[]) {
    super({ eventMode: 'none' });
    this.style = {
      storey: createFlatStorey({ x: 0, y: 0, z: 0 }, DEFAULT_CUT),
      minUp: Math.cos(0.873),
      surfaceColours,
    };
  }

  /** `sight` is the part of the XZ plane that is on screen. */
  update(watch: Watch, pieces: Piece[], sight: Rectangle): void {
    const deadline = performance.now() + BUDGET;
    this.followStorey(watch, deadline);
    this.dropUnused(pieces);
    this.isBusy = this.tracing !== undefined;
    let hasCut = false;
    for (const piece of pieces) {
      for (const tile of this.tilesOf(piece)) {
        if (!placeTile(tile, piece, sight) || isCurrent(tile, piece, this.style)) continue;
        const mayWait = piece.level.tree.links.length > SMALL_NODES * NODE;
        if (mayWait && hasCut && performance.now() > deadline) this.isBusy = true;
        else this.cut(tile, piece);
        hasCut ||= mayWait;
      }
    }
  }

  private followStorey(watch: Watch, deadline: number): void {
    const { level, Collider, Ground } = watch.world.characters;
    const eid = watch.selected;
    const cutHeight = eid ? CUT_SHARE * Collider.height[eid] : DEFAULT_CUT;
    const start = eid ? positionOf(watch.world, eid) : middleOf(level);
    if (!Number.isFinite(start.x + start.y + start.z + cutHeight)) return;
    if (level !== this.traced) {
      this.traced = level;
      this.style = { ...this.style, storey: createFlatStorey(start, cutHeight) };
      this.tracing = traceStorey(level, start, cutHeight);
    } else if (eid && !this.tracing && Ground.state[eid] !== GroundState.Airborne) {
      if (hasLeftStorey(this.style.storey, start)) this.tracing = traceStorey(level, start, cutHeight);
    }
    const minUp = eid ? Math.cos(Collider.maxSlope[eid]) : this.style.minUp;
    if (!Object.is(minUp, this.style.minUp)) this.style = { ...this.style, minUp };

    while (this.tracing && performance.now() < deadline) {
      const slice = this.tracing.next();
      if (!slice.done) continue;
      this.style = { ...this.style, storey: slice.value };
      this.tracing = undefined;
    }
  }

  private dropUnused(pieces: Piece[]): void {
    const levels = new Map(pieces.map(({ entity, level }) => [entity, level]));
    for (const [entity, { level, tiles }] of this.tiled) {
      if (levels.get(entity) === level) continue;
      for (const { floors, lines } of tiles) for (const mesh of [floors, lines]) mesh.destroy();
      this.tiled.delete(entity);
    }
  }

  private tilesOf({ entity, level }: Piece): Tile[] {
    const known = this.tiled.get(entity);
    if (known) return known.tiles;
    const { links } = level.tree;
    const tiles: Tile[] = [];
    for (let root = 0; root < links.length; ) {
      const fits = links[root + SKIP] - root <= TILE_NODES * NODE;
      if (fits) {
        const floors = this.floors.addChild(createMesh(FLOORS, 'write'));
        tiles.push({ root, floors, lines: this.lines.addChild(createMesh(LINES, 'test')) });
      }
      root = fits ? links[root + SKIP] : root + NODE;
    }
    this.tiled.set(entity, { level, tiles });
    return tiles;
  }

  private cut(tile: Tile, piece: Piece): void {
    cutTile(piece, tile.root, this.style, this.vertices, this.pen);
    upload(tile.floors, this.vertices, true);
    upload(tile.lines, this.pen, true);
    tile.style = this.style;
    tile.place = piece;
  }
}

/** Moves a tile to its piece's pose. Returns whether it is in sight. */
function placeTile({ root, floors, lines }: Tile, piece: Piece, sight: Rectangle): boolean {
  const { boxes } = piece.level.tree;
  const [halfX, halfZ] = [
    (boxes[root + MAX_X] - boxes[root + MIN_X]) / 2,
    (boxes[root + MAX_Z] - boxes[root + MIN_Z]) / 2,
  ];
  const corner = toWorld(piece, boxes[root + MIN_X], 0, boxes[root + MIN_Z]);
  const middle = toWorld(piece, boxes[root + MIN_X] + halfX, 0, boxes[root + MIN_Z] + halfZ);
  const [cos, sin] = [Math.abs(piece.cos), Math.abs(piece.sin)];
  const isInSight =
    Math.abs(middle.x - sight.x - sight.width / 2) <= sight.width / 2 + cos * halfX + sin * halfZ &&
    Math.abs(middle.z - sight.y - sight.height / 2) <= sight.height / 2 + sin * halfX + cos * halfZ;
  for (const mesh of [floors, lines]) {
    mesh.visible = isInSight;
    mesh.position.set(corner.x, corner.z);
    mesh.rotation = -piece.yaw;
  }
  return isInSight;
}

function isCurrent({ style, place }: Tile, piece: Piece, wanted: PlanStyle): boolean {
  if (style !== wanted || !place) return false;
  return Math.abs(piece.y - place.y) < RECUT_RISE && Math.hypot(piece.x - place.x, piece.z - place.z) < RECUT_TRAVEL;
}
