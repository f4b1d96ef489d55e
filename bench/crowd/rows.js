// The races: every peer walks the same crowd over the same level.
import { basename } from 'node:path';
import { callInChromium, callInNode } from '../isolate.js';
import { show } from '../numbers.js';
import { PEERS } from '../peers/index.js';
import { judge } from './judge.js';
import { boardwalk, field, file, mountains, sample, town, wideWorld } from './levels.js';
import { createWork } from './work.js';

/** How many times as fast as each peer surefoot is meant to be. */
const USUAL = { jolt: 2, rapier: 2, crashcat: 2, physx: 2, bvh: 5 };
const HEADLINE = { ...USUAL, jolt: 20 };

const MIXED_SIZES = [
  { radius: 0.2, height: 1.1 },
  { radius: 0.3, height: 1.8 },
  { radius: 0.4, height: 2 },
  { radius: 0.6, height: 2.8 },
];

function race(name, createLevel, crowd, targets = USUAL) {
  async function measure({ peers, announce }) {
    const { work, tree } = createWork(await createLevel(), crowd);
    const runs = {};
    for (const peer of peers) {
      if (work.steers && peer !== 'surefoot' && peer !== 'recast') continue;
      announce(PEERS[peer].title);
      runs[peer] = await runPeer(peer, work, tree);
    }
    return { count: work.count, triangles: work.mesh.indices.length / 3, runs, targets };
  }
  return { name, measure };
}

async function runPeer(peer, work, tree) {
  const { inBrowser, mostCharacters, widestLevel } = PEERS[peer];
  if (work.count > mostCharacters) return { absent: 'not run: a tick takes seconds' };
  if (work.width > widestLevel) return { absent: 'not run: too wide for one navmesh' };
  const call = inBrowser ? callInChromium : callInNode;
  try {
    return judge(work, tree, await call('crowd/measure.js', 'measureCrowd', { peer, work }));
  } catch (error) {
    if (peer === 'surefoot') throw error;
    return { absent: `failed: ${error.message.split('\n')[0]}` };
  }
}

export const RACES = [
  race('town 1', town, { count: 1 }),
  ...[100, 1000, 10_000].map((count) => race(`town ${show(count)}`, town, { count }, HEADLINE)),
  // As dense as 10,000 in the usual town.
  race('town 50,000', () => town(286), { count: 50_000 }),
  race('open ground', () => field(128), { count: 1000 }),
  race('storeys', () => sample('createBuilding'), { count: 1000 }),
  race('dense furniture', () => sample('createFurnishedRoom'), { count: 20 }),
  race('mountains', mountains, { count: 1000 }),
  race('boardwalk', boardwalk, { count: 1000 }),
  race('crush', () => field(40), { count: 1000, converges: true }, HEADLINE),
  race('mostly idle', town, { count: 1000, walking: 0.1 }),
  race('mixed sizes', town, { count: 1000, sizes: MIXED_SIZES }),
  race('sprinters', town, { count: 1000, speed: 12 }),
  race('20 Hz server', town, { count: 1000, dt: 1 / 20 }),
  race('spawning and removal', town, { count: 1000, replaced: 0.01 }),
  race('10 km world', wideWorld, { count: 1000 }),
  ...[1000, 10_000].map((count) => race(`steering ${show(count)}`, town, { count, steers: true }, { recast: 2 })),
];

/** The race on a user's level: `{ path, scale?, bounds? }`. */
export const raceOnFile = (level) =>
  race(basename(level.path), () => file(level), { count: 1000, asManyAsFit: true }, HEADLINE);
