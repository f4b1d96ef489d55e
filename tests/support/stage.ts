// The scenario driver. A scenario is written in its own coordinates; the stage turns and shifts them into the world's,
// drives the public API, and holds every tick to the guarantees.
import { addEntity, createWorld, removeEntity } from 'bitecs';
import { describe } from 'vitest';
import { merge } from '../../levels/builder.js';
import { addCharacter, addSolid, createLevel, GroundState, stepCharacters, withCharacters } from '../../src/index.js';
import { createJudge, deepestOverlap, posePoint, unposePoint } from './judge.js';
import { MM, OVERLAP } from './matchers.js';

const DEFAULT_BODY = { radius: 0.3, height: 1.8, stepHeight: 0.35, maxSlope: (50 * Math.PI) / 180 };
const FRAMES = {
  'at the origin': { x: 0, y: 0, z: 0, yaw: 0 },
  'turned and far away': { x: -412_345.6, y: 3210.9, z: 87_654.3, yaw: 2.2 },
};

/** Declares the same tests once per frame. `declare` gets a `createStage` that is bound to the frame. */
export function inEveryFrame(declare) {
  for (const [name, frame] of Object.entries(FRAMES)) {
    describe(name, () => declare((scenery, options) => createStage(scenery, { ...options, frame })));
  }
}

const read = (component, eid) => [component.x[eid], component.y[eid], component.z[eid]];
const write = (component, eid, vector) => {
  [component.x[eid], component.y[eid], component.z[eid]] = vector;
};

/** A character as the scenario sees it: `x/y/z`, `vx/vy/vz` and `grounded` now, and a `trail` with one row per tick. */
class Actor {
  trail = [];
  wish = [0, 0, 0];

  constructor(characters, frame, eid, body) {
    Object.assign(this, body, { characters, frame, eid });
    this.look();
  }

  look() {
    const { Position, Velocity, Ground, Status } = this.characters;
    [this.x, this.y, this.z] = unposePoint(read(Position, this.eid), this.frame);
    [this.vx, this.vy, this.vz] = unposePoint(read(Velocity, this.eid), { yaw: this.frame.yaw });
    this.grounded = Ground.state[this.eid] === GroundState.Grounded;
    this.crushed = Status.crushed[this.eid] === 1;
  }

  /** Keeps asking for this horizontal velocity, tick after tick. */
  walk(x, z = 0) {
    this.wish = posePoint([x, 0, z], { yaw: this.frame.yaw });
    return this;
  }

  /** Sets the vertical velocity, once. */
  launch(speed) {
    this.characters.Velocity.y[this.eid] = speed;
    return this;
  }

  /** Writes `Position` directly. */
  put(x, y, z) {
    write(this.characters.Position, this.eid, posePoint([x, y, z], this.frame));
    this.look();
  }

  /** The largest value of a trail column, over all ticks or the last few. */
  most(column, ticks = this.trail.length) {
    return Math.max(...this.trail.slice(-ticks).map((row) => row[column]));
  }

  least(column, ticks = this.trail.length) {
    return Math.min(...this.trail.slice(-ticks).map((row) => row[column]));
  }

  get ticksInAir() {
    return this.trail.filter((row) => !row.grounded).length;
  }
}

/**
 * Whether a body's middle went through a mesh. A tick's path bends over steps and crests, so the straight way, "across,
 * then up or down" and "up or down, then across" must all be barred.
 */
function wentThrough(judge, from, to) {
  const corners = [from, [to[0], from[1], to[2]], [from[0], to[1], from[2]]];
  return corners.every((corner) => judge.crossings(from, corner).length + judge.crossings(corner, to).length > 0);
}

/**
 * `scenery` is a list of meshes. `rate` is ticks per second. `easeTicks` suspends the overlap checks at the start, for
 * a bad spawn. `checkPaths: false` is for moves so fast that one tick can slide right round an obstacle.
 */
export function createStage(scenery, options = {}) {
  const { rate = 60, easeTicks = 0, checkPaths = true, frame = FRAMES['at the origin'], ...settings } = options;
  const level = createLevel(merge(scenery, frame));
  const world = withCharacters(createWorld(), { level, capacity: 1024, dt: 1 / rate, ...settings });
  const { characters } = world;
  const base = { name: 'the level', judge: createJudge(merge(scenery)), pose: {}, lastPose: {} };
  const actors = [];
  const solids = [];
  let ticks = 0;

  function fail(fault) {
    throw new Error(`Tick ${ticks}: ${fault}`);
  }

  function checkActor(actor, before) {
    const { x, y, z, vx, vy, vz } = actor;
    const who = () => `entity ${actor.eid}, going from ${before.join(', ')} to ${x}, ${y}, ${z},`;
    if (!Number.isFinite(x + y + z + vx + vy + vz)) fail(`${who()} has a value that is not finite`);
    if (ticks <= easeTicks) return;
    const middle = (actor.stepHeight + actor.height) / 2;
    for (const { name, judge, pose, lastPose } of actor.crushed ? [base] : [base, ...solids]) {
      const depth = judge.depth(actor, pose);
      if (depth > MM) fail(`${who()} is ${depth} m inside ${name}`);
      const from = unposePoint([before[0], before[1] + middle, before[2]], lastPose);
      if (checkPaths && wentThrough(judge, from, unposePoint([x, y + middle, z], pose)))
        fail(`${who()} went through ${name}`);
    }
  }

  /** The ground is never a character, and a bump into one is reported to both. */
  function checkReports() {
    const { Ground, contacts } = characters;
    const isActor = (eid) => actors.some((actor) => actor.eid === eid);
    for (const { eid } of actors) if (isActor(Ground.entity[eid])) fail(`entity ${eid} stands on a character`);
    const rows = Array.from({ length: contacts.count }, (_, row) => [contacts.entity[row], contacts.other[row]]);
    const pairs = new Set(rows.map(String));
    for (const [eid, other] of rows) {
      if (isActor(other) && !pairs.has(`${other},${eid}`)) fail(`only entity ${eid} was told that it met ${other}`);
    }
  }

  function tick() {
    for (const { eid, wish } of actors) {
      characters.Velocity.x[eid] = wish[0];
      characters.Velocity.z[eid] = wish[2];
    }
    stepCharacters(world);
    ticks++;
    for (const actor of actors) {
      const before = [actor.x, actor.y, actor.z];
      actor.look();
      checkActor(actor, before);
      const { x, y, z, grounded, crushed } = actor;
      const [dx, dy, dz] = [x - before[0], y - before[1], z - before[2]];
      actor.trail.push({ x, y, z, dx, dy, dz, moved: Math.hypot(dx, dy, dz), grounded, crushed });
    }
    checkReports();
    for (const solid of solids) solid.lastPose = solid.pose;
    const overlap = deepestOverlap(actors.filter(({ mask }) => mask !== 0));
    if (ticks > easeTicks && overlap > OVERLAP) fail(`two characters overlap by ${overlap} m`);
  }

  function toWorld({ x = 0, y = 0, z = 0, yaw = 0 }) {
    const point = posePoint([x, y, z], frame);
    return { x: point[0], y: point[1], z: point[2], yaw: frame.yaw + yaw };
  }

  return {
    world,
    actors,
    /** Turns a direction of the world into one of the scenario. */
    toScene: (direction) => unposePoint(direction, { yaw: frame.yaw }),

    /** Takes what `addCharacter` takes; the position defaults to the origin. */
    spawn(wanted = {}) {
      const body = { ...DEFAULT_BODY, ...wanted };
      const { x, y, z } = toWorld(body);
      actors.push(new Actor(characters, frame, addCharacter(world, addEntity(world), { ...body, x, y, z }), body));
      return actors.at(-1);
    },

    /** Adds a solid. Its `moveTo({ x, y, z, yaw })` sets the pose for the next tick. */
    addSolid(mesh, pose = {}) {
      const eid = addSolid(world, addEntity(world), { shape: createLevel(mesh), ...toWorld(pose) });
      const solid = { eid, name: `solid ${eid}`, judge: createJudge(mesh), pose, lastPose: pose };
      solid.moveTo = (next) => {
        const { x, y, z, yaw } = toWorld(next);
        write(characters.Position, eid, [x, y, z]);
        characters.Solid.yaw[eid] = yaw;
        solid.pose = next;
      };
      solids.push(solid);
      return solid;
    },

    remove(actorOrSolid) {
      const list = actors.includes(actorOrSolid) ? actors : solids;
      list.splice(list.indexOf(actorOrSolid), 1);
      removeEntity(world, actorOrSolid.eid);
    },

    /** Runs `count` ticks. `direct` is called before each with its number, from 1. */
    run(count, direct) {
      for (let number = 1; number <= count; number++) {
        direct?.(number);
        tick();
      }
    },

    /** Gives everyone time to find the ground, and starts the trails afresh. */
    settle(seconds = 0.25) {
      this.run(Math.ceil(seconds * rate));
      for (const actor of actors) actor.trail = [];
    },

    /** Spawns one character and settles it. */
    enter(wanted, seconds) {
      const actor = this.spawn(wanted);
      this.settle(seconds);
      return actor;
    },
  };
}

/** Every combination of the listed values, as objects for `test.each`. */
export const combinations = (lists) =>
  Object.entries(lists).reduce(
    (rows, [key, values]) => rows.flatMap((row) => values.map((value) => ({ ...row, [key]: value }))),
    [{}],
  );

/** A `Position` in single precision, as many games have. */
export const createFloat32Vectors = (capacity = 1024) => ({
  x: new Float32Array(capacity),
  y: new Float32Array(capacity),
  z: new Float32Array(capacity),
});
