// The page: draws the world from above, with Z down the screen.
import { query } from 'bitecs';
import { Application, Container, Graphics, Particle, ParticleContainer } from 'pixi.js';
import { advanceFixedStep, createFixedStep, interpolatePosition } from 'surefoot';
import { axis, isHeld, show } from '../page.js';
import { BLAST_RADIUS, BLOCKS, createGame, FULL_HEALTH, SIDE } from './game.js';
import { CAPACITY, Chaser, GHOST_LIFE, Ghost, Health, Position } from './world.js';

/** Metres across the longer side of the window. */
const VIEW = 72;
/** Pixels. */
const DOT_RADIUS = 16;
/** Seconds. */
const FLASH = 0.3;

const { world, player, tick } = createGame();
const { Collider } = world.characters;
const clock = createFixedStep({ maxTicks: 4 });

const app = new Application();
await app.init({ resizeTo: window, background: 0x0d1320, resolution: devicePixelRatio, autoDensity: true });
document.body.append(app.canvas);

const ground = new Graphics().rect(-SIDE / 2, -SIDE / 2, SIDE, SIDE).fill(0x141e32);
for (const { x, z, width, depth } of BLOCKS) ground.rect(x - width / 2, z - depth / 2, width, depth).fill(0x3d5078);
const flash = new Graphics().circle(0, 0, 100).fill(0x56b4e9);
const dot = new Graphics().circle(0, 0, DOT_RADIUS).fill(0xffffff);
const texture = app.renderer.generateTexture({ target: dot, antialias: true });
const dots = new ParticleContainer({ texture, dynamicProperties: { vertex: true, color: true } });
const pool = Array.from({ length: CAPACITY }, () => new Particle({ texture, anchorX: 0.5, anchorY: 0.5 }));
const view = app.stage.addChild(new Container({ children: [ground, flash, dots] }));

function drawDot(eid: number, x: number, z: number, radius: number, tint: number, alpha = 1): void {
  const particle = pool[eid];
  particle.x = x;
  particle.y = z;
  particle.scaleX = particle.scaleY = radius / DOT_RADIUS;
  particle.tint = tint;
  particle.alpha = alpha;
  dots.particleChildren.push(particle);
}

const place = { x: 0, y: 0, z: 0 };

function drawCharacter(eid: number, tint: number): void {
  interpolatePosition(world, eid, clock.alpha, place);
  drawDot(eid, place.x, place.z, Collider.radius[eid], tint);
}

app.ticker.add(({ elapsedMS }) => {
  world.input = { x: axis('KeyA', 'KeyD'), z: axis('KeyW', 'KeyS'), blast: isHeld('Space') };
  advanceFixedStep(world, clock, elapsedMS / 1000, tick);

  dots.particleChildren.length = 0;
  for (const eid of query(world, [Ghost])) {
    drawDot(eid, Position.x[eid], Position.z[eid], 0.25, 0xffffff, Ghost.secondsLeft[eid] / GHOST_LIFE);
  }
  const chasers = query(world, [Chaser]);
  for (const eid of chasers) drawCharacter(eid, Health.points[eid] < 1 ? 0xf0e442 : 0xe0603a);
  drawCharacter(player, 0x8fe0ff);
  dots.update();

  const { x, z } = interpolatePosition(world, player, clock.alpha, place);
  const spread = Math.min(1, world.sinceBlast / FLASH);
  flash.position.set(x, z);
  flash.scale = (Math.sqrt(spread) * BLAST_RADIUS) / 100;
  flash.alpha = 1 - spread;
  view.pivot.set(x, z);
  view.position.set(app.screen.width / 2, app.screen.height / 2);
  view.scale = Math.max(app.screen.width, app.screen.height) / VIEW;

  show('chasers', chasers.length.toLocaleString('en'));
  show('slain', world.slain.toLocaleString('en'));
  document.getElementById('health')?.setAttribute('value', `${Health.points[player] / FULL_HEALTH}`);
});
