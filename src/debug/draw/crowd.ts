import {
  type Buffer,
  CanvasSource,
  type IParticle,
  ParticleContainer,
  ParticleShader,
  type Renderer,
  Texture,
} from 'pixi.js';
import { listRoster } from '../../../systems/state/roster.js';
import { GroundState } from '../../index.js';
import { isOnStorey, type Storey } from '../geometry/storey.js';
import { Movement, readMovement } from '../motion.js';
import { Colour, pack, RAMP } from '../theme.js';
import { STUCK_AFTER, type Watch } from '../watch.js';
import type { Camera, LegendEntry } from './pane.js';

/** Pixels: the disc's radius in its texture, and the least that it is drawn with. */
const DISC_RADIUS = 30;
const LEAST_RADIUS = 1.1;
/** The top of the ramp: metres per second, and seconds. */
const TOP_SPEED = 4;
const LONGEST_STUCK = 4;
/** The alpha of those on another storey. */
const ELSEWHERE = 0.16;

const BY_STATE = new Int32Array(3);
BY_STATE[GroundState.Grounded] = pack(Colour.grounded, 0);
BY_STATE[GroundState.Airborne] = pack(Colour.airborne, 0);
BY_STATE[GroundState.Steep] = pack(Colour.steep, 0);
const BY_RAMP = Int32Array.from(RAMP, (colour) => pack(colour, 0));
const STUCK = pack(Colour.blocked, 0);
const OPAQUE = pack(0, 1);
const FAINT = pack(0, ELSEWHERE);

const ramp = (meaning: string): LegendEntry[] =>
  RAMP.map((colour, at) => [colour, at === RAMP.length - 1 ? meaning : '']);

export const CROWD_LEGENDS: Record<Watch['colourBy'], LegendEntry[]> = {
  ground: [
    [Colour.grounded, 'grounded'],
    [Colour.airborne, 'airborne'],
    [Colour.steep, 'sliding'],
    [Colour.blocked, 'stuck'],
  ],
  speed: ramp(`0 to ${TOP_SPEED} m/s`),
  stuck: ramp(`stuck 0 to ${LONGEST_STUCK} s`),
};

const movement = new Movement();

/** Every character in sight as a disc of its own radius. In pixels, so that floats suffice far from the origin. */
export class Crowd extends ParticleContainer {
  private readonly pool: IParticle[] = [];
  /** Pixi leaves this buffer behind when it destroys a particle container. */
  private readonly indices: Buffer;

  constructor(
    renderer: Renderer,
    private readonly tints: readonly (number | undefined)[],
  ) {
    // Pixi's shared shader would keep hold of the texture after this is gone.
    super({
      texture: createDisc(),
      shader: new ParticleShader(),
      dynamicProperties: { position: true, color: true },
      eventMode: 'none',
    });
    this.indices = renderer.renderPipes.particle.getBuffers(this).geometry.indexBuffer;
  }

  override destroy(): void {
    const { texture } = this;
    super.destroy();
    texture.destroy(true);
    this.indices.destroy();
  }

  show(watch: Watch, storey: Storey, camera: Camera): void {
    const { Position, Collider, internal } = watch.world.characters;
    const { particleChildren: shown, pool } = this;
    const { scale, width, height } = camera;
    const everyone = listRoster(internal.colliders);
    let count = 0;
    let hasResized = false;
    for (let index = 0; index < everyone.length; index++) {
      const eid = everyone[index];
      const x = Position.x[eid] * scale + camera.x;
      const y = Position.z[eid] * scale + camera.y;
      const radius = Math.max(LEAST_RADIUS, Collider.radius[eid] * scale);
      if (!(x > -radius && y > -radius && x < width + radius && y < height + radius)) continue;
      if (count === pool.length) pool.push(createParticle(this.texture));
      const particle = pool[count];
      if (count++ === shown.length) {
        shown.push(particle);
        hasResized = true;
      }
      particle.x = x;
      particle.y = y;
      const isHere = isOnStorey(storey, Position.x[eid], Position.y[eid], Position.z[eid]);
      particle.color = colourOf(watch, eid, this.tints[eid]) | (isHere ? OPAQUE : FAINT);
      if (particle.scaleX === radius / DISC_RADIUS) continue;
      particle.scaleX = particle.scaleY = radius / DISC_RADIUS;
      hasResized = true;
    }
    shown.length = count;
    if (hasResized) this.update();
  }
}

function colourOf({ world: { characters }, colourBy, stuckFor }: Watch, eid: number, tint: number | undefined): number {
  if (colourBy === 'ground') {
    const state = characters.Ground.state[eid];
    if (stuckFor[eid] >= STUCK_AFTER) return STUCK;
    return state === GroundState.Grounded && tint !== undefined ? pack(tint, 0) : BY_STATE[state];
  }
  let share = stuckFor[eid] / LONGEST_STUCK;
  if (colourBy === 'speed') {
    readMovement(characters, eid, movement);
    share = Math.sqrt(movement.achievedX ** 2 + movement.achievedZ ** 2) / TOP_SPEED;
  }
  return BY_RAMP[(Math.min(1, share) * (RAMP.length - 1) + 0.5) | 0];
}

function createParticle(texture: Texture): IParticle {
  return { x: 0, y: 0, scaleX: 0, scaleY: 0, anchorX: 0.5, anchorY: 0.5, rotation: 0, color: 0, texture };
}

/** White, to be tinted, with a darker rim that tells touching neighbours apart. */
function createDisc(): Texture {
  const middle = DISC_RADIUS + 2;
  const resource = new OffscreenCanvas(2 * middle, 2 * middle);
  const context = resource.getContext('2d') as OffscreenCanvasRenderingContext2D;
  for (const [radius, fill] of [
    [DISC_RADIUS, '#999'],
    [0.84 * DISC_RADIUS, '#fff'],
  ] as const) {
    context.beginPath();
    context.arc(middle, middle, radius, 0, 2 * Math.PI);
    context.fillStyle = fill;
    context.fill();
  }
  return new Texture({ source: new CanvasSource({ resource, autoGenerateMipmaps: true }) });
}
