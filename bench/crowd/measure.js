// One peer's timed run of one row. It runs in Node and in browsers.
import { createDraw, quantile, time, timeFor } from '../numbers.js';
import { PEERS } from '../peers/index.js';

/** How many characters the throwaway run has, and how many have every tick of their track kept. */
const WARM_UP_CROWD = 100;
export const MOST_TRACKED = 1000;
/** How many times everyone's position is kept, to look for overlaps in. */
const SNAPSHOTS = 4;
/** A run that is cut short still has this many ticks. */
const LEAST_TICKS = 3;
/** Straight walks of one to three seconds, drawn beforehand so that choosing one allocates nothing. */
const LEGS = 65_521;
/** Metres from anyone else at which a fallen walker may be put back. */
const ELBOW_ROOM = 1.3;

function createWandering({ count, speed, dt, walking }, velocities) {
  const between = createDraw(3);
  const headings = Float64Array.from({ length: LEGS }, () => between(0, 2 * Math.PI));
  const ticks = Int32Array.from({ length: LEGS }, () => between(1, 3) / dt);
  const ticksLeft = new Int32Array(Math.round(count * walking));
  let leg = 0;
  return () => {
    for (let slot = 0; slot < ticksLeft.length; slot++) {
      if (--ticksLeft[slot] > 0) continue;
      leg = (leg + 1) % LEGS;
      ticksLeft[slot] = ticks[leg];
      velocities[2 * slot] = speed * Math.cos(headings[leg]);
      velocities[2 * slot + 1] = speed * Math.sin(headings[leg]);
    }
  };
}

function createConverging({ count, speed, dt }, velocities, soles) {
  return () => {
    for (let slot = 0; slot < count; slot++) {
      const [x, z] = [soles[3 * slot], soles[3 * slot + 2]];
      const rate = Math.min(speed / Math.hypot(x, z), 1 / dt);
      velocities[2 * slot] = -rate * x;
      velocities[2 * slot + 1] = -rate * z;
    }
  };
}

/** A peer's crowd at its start. Each tick is `decide()`, which is the game's time, then `tick()`, which is the peer's. */
export function startRun(adapter, level, work) {
  const { count, bodies, dt, fallenBelow } = work;
  const crowd = adapter.createCrowd(level, work);
  const [velocities, soles] = [new Float64Array(2 * count), new Float64Array(3 * count)];
  for (let slot = 0; slot < count; slot++) crowd.add(slot, bodies[slot]);
  crowd.prepare?.();
  crowd.read(soles);
  const steer = (work.converges ? createConverging : createWandering)(work, velocities, soles);
  const replacedPerTick = Math.round(work.replaced * count);
  let oldest = 0;

  function respawn(slot, x, y, z) {
    crowd.remove(slot);
    crowd.add(slot, { x, y, z, radius: bodies[slot].radius, height: bodies[slot].height });
    soles.set([x, y, z], 3 * slot);
  }

  function isVacant({ x, y, z, height }) {
    for (let at = 0; at < soles.length; at += 3) {
      const isBeside = Math.abs(soles[at] - x) < ELBOW_ROOM && Math.abs(soles[at + 2] - z) < ELBOW_ROOM;
      if (isBeside && Math.abs(soles[at + 1] - y) < height) return false;
    }
    return true;
  }

  function putBack(slot) {
    const { x, y, z } = bodies.slice(slot).find(isVacant) ?? bodies.find(isVacant) ?? bodies[slot];
    respawn(slot, x, y, z);
    run.falls++;
  }

  const run = {
    crowd,
    soles,
    falls: 0,
    decide() {
      for (let slot = 0; slot < count; slot++) if (!(soles[3 * slot + 1] > fallenBelow)) putBack(slot);
      steer();
    },
    tick() {
      for (let left = replacedPerTick; left > 0; left--, oldest = (oldest + 1) % count)
        respawn(oldest, soles[3 * oldest], soles[3 * oldest + 1], soles[3 * oldest + 2]);
      crowd.step(velocities, dt);
      crowd.read(soles);
    },
    advance() {
      run.decide();
      run.tick();
    },
  };
  return run;
}

/** Runs a small crowd for a while, so that the real one meets optimised code. Returns the small one's run. */
export function warmUp(adapter, level, work, seconds) {
  const run = startRun(adapter, level, { ...work, count: Math.min(work.count, WARM_UP_CROWD) });
  timeFor(seconds, run.advance);
  return run;
}

/**
 * Returns the median `microseconds` per character per tick, and the tracks that `judge` reads. `adapterUrl` stands in
 * for the peer's own adapter.
 */
export async function measureCrowd({ peer, work, adapterUrl }) {
  const { adapter: name = peer, warmUp: seconds, limit = Infinity } = PEERS[peer];
  const adapter = await import(adapterUrl ?? `../peers/${name}.js`);
  const level = adapter.buildLevel(work.mesh);
  warmUp(adapter, level, work, seconds);

  const run = startRun(adapter, level, work);
  const planned = work.untimed + work.timed;
  const tracked = run.soles.subarray(0, 3 * MOST_TRACKED);
  const tracks = new Float64Array((planned + 1) * tracked.length);
  tracks.set(tracked);
  const [times, snapshots] = [[], []];
  const end = performance.now() + 1000 * limit;
  while (times.length < planned && (times.length < LEAST_TICKS || performance.now() < end)) {
    run.decide();
    times.push(time(run.tick));
    tracks.set(tracked, times.length * tracked.length);
    const ticksLeft = planned - times.length;
    if (ticksLeft > 0 && ticksLeft < work.timed && ticksLeft % (work.timed / SNAPSHOTS) === 0)
      snapshots.push(run.soles.slice());
  }
  const ticks = times.length;
  const isCutShort = ticks < planned;
  const firstTimed = isCutShort ? Math.min(work.untimed, Math.floor(ticks / 2)) : work.untimed;
  // Such a run may not have reached its full speed, so the peer gets the benefit of the doubt.
  const milliseconds = quantile(times.slice(firstTimed), isCutShort ? 0.1 : 0.5);
  return {
    microseconds: (1000 * milliseconds) / work.count,
    ticks,
    isCutShort,
    falls: run.falls,
    firstTimed,
    tracks,
    snapshots: [...snapshots, run.soles],
  };
}
