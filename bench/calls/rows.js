// Every measurement but the races. Each row gives a list of figures, some with a target.
import { spawnSync } from 'node:child_process';
import { town } from '../crowd/levels.js';
import { createWork } from '../crowd/work.js';
import { bundleAsGame, callInNode, pathOf } from '../isolate.js';
import { median, show } from '../numbers.js';
import { PEERS } from '../peers/index.js';

/** `target` is `{ atLeast }` or `{ atMost }`. */
const figure = (label, value, unit, target) => ({ label, value, unit, ...target });
const row = (name, list) => ({ name, measure: async (context) => ({ figures: await list(context) }) });

const inTown = (count, manner, size) => createWork(town(size), { count, ...manner }).work;
const onWorld = (name, argument) => callInNode('calls/world.js', name, argument);
const onScene = (name, argument) => callInNode('calls/scenes.js', name, argument);
const costEach = async (work, adapterUrl) =>
  (await callInNode('crowd/measure.js', 'measureCrowd', { peer: 'surefoot', work, adapterUrl })).microseconds;

/** Measures surefoot and each chosen peer in `targets`, which says how many times as fast surefoot is meant to be. */
async function compare({ peers, announce }, targets, unit, measure) {
  const figures = [];
  for (const peer of peers.filter((name) => name === 'surefoot' || name in targets)) {
    const { title } = PEERS[peer];
    announce(title);
    const { value, note } = await measure(peer);
    figures.push(figure(note ? `${title} (${note})` : title, value, unit));
    if (peer in targets)
      figures.push(figure(`as fast as ${title}`, value / figures[0].value, '×', { atLeast: targets[peer] }));
  }
  return figures;
}

const levelBuild = (name, size) =>
  row(name, async (context) => {
    const [small, { mesh }] = [town(32).mesh, town(size)];
    const triangles = mesh.indices.length / 3;
    const times = await compare(context, { bvh: 1, jolt: 2 }, 'ms', async (peer) => {
      const { milliseconds, pieces } = await callInNode('calls/levels.js', 'build', { peer, small, mesh });
      return { value: milliseconds, note: pieces > 1 && `in ${pieces} pieces, to fit its heap` };
    });
    const bytes = await callInNode('calls/levels.js', 'weighLevel', mesh);
    return [...times, figure(`kept for each of ${show(triangles)} triangles`, bytes / triangles, 'B', { atMost: 200 })];
  });

const loading = (format) =>
  row(`load ${format}`, async () => {
    const loads = [];
    for (const size of [204, 645])
      loads.push(await callInNode('calls/levels.js', 'load', { format, mesh: town(size).mesh }));
    return [
      ...loads.map(({ bytes, milliseconds }) => figure(`${show(bytes / 1e6)} MB`, milliseconds, 'ms')),
      figure('ten times the triangles take', loads[1].milliseconds / loads[0].milliseconds, '×', { atMost: 13 }),
    ];
  });

/** Strip by strip, much as `spawnCrowd` deals its ids. A strip is 4 m wide. */
const byPlace = (a, b) => Math.floor(a.z / 4) - Math.floor(b.z / 4) || a.x - b.x;

/** `size` is the width in metres of the town of 1,000. That of 50,000 has 50 times its area. */
const scaling = (name, size) =>
  row(name, async () => {
    // The same ticks of both, since a crowd bunches up as it walks.
    const ticks = { untimed: 40, timed: 20 };
    const few = await costEach(inTown(1000, ticks, size));
    const crowd = inTown(50_000, ticks, Math.round(size * Math.sqrt(50)));
    const many = await costEach(crowd);
    const inOrder = await costEach({ ...crowd, bodies: crowd.bodies.toSorted(byPlace) });
    return [
      figure(`a character among 1,000, in ${size} m`, few, 'µs'),
      figure('among 50,000 at that density', many, 'µs'),
      figure('growth', many / few, '×', { atMost: 1.3 }),
      figure('growth if neighbours have near ids', inOrder / few, '×'),
    ];
  });

async function idleCost() {
  const work = inTown(1000);
  const [walking, idle] = [await costEach(work), await costEach({ ...work, walking: 0 })];
  return [
    figure('a walking character', walking, 'µs'),
    figure('an idle one', idle, 'µs'),
    figure('idle over walking', idle / walking, '×', { atMost: 1 / 3 }),
  ];
}

/** The same crowd, in the ways that games hold and ship it. */
async function setUps() {
  const work = inTown(1000);
  const runs = {
    'as in the races': [work],
    'bundled and minified by Vite': [work, await bundleAsGame('peers/surefoot.js')],
    'with its own Float32Arrays': [{ ...work, adopts: 'Float32Array' }],
    'with its own plain arrays': [{ ...work, adopts: 'Array' }],
  };
  const figures = [];
  for (const [label, run] of Object.entries(runs)) {
    const times = [await costEach(...run), await costEach(...run), await costEach(...run)];
    figures.push(figure(`a character among 1,000, ${label}`, median(times), 'µs'));
  }
  return figures;
}

async function solids() {
  const spare = inTown(7000);
  const places = spare.bodies.slice(0, 200);
  const isClear = (body) => places.every(({ x, z }) => Math.hypot(body.x - x, body.z - z) > 1.8);
  const work = { ...spare, bodies: spare.bodies.filter(isClear), count: 5000 };
  // One process differs from the next by several per cent, so the two take turns.
  const times = { without: [], among: [] };
  for (let round = 0; round < 5; round++) {
    times.without.push(await onWorld('tickAmongSolids', { work, places: [], moving: 0 }));
    times.among.push(await onWorld('tickAmongSolids', { work, places, moving: 50 }));
  }
  const [without, among] = [median(times.without), median(times.among)];
  return [
    figure('a tick of 5,000', without, 'ms'),
    figure('among 200 solids, 50 moving', among, 'ms'),
    figure('growth', among / without, '×', { atMost: 1.3 }),
  ];
}

async function chunks() {
  const work = inTown(1000);
  const figures = [];
  for (const [label, walking] of Object.entries({ 'a walking character': 1, 'an idle one': 0 })) {
    const whole = await onWorld('tickOnChunks', { work: { ...work, walking } });
    const split = await onWorld('tickOnChunks', { work: { ...work, walking }, chunkSize: 32 });
    figures.push(figure(`${label} on solids of 32 m`, (1000 * split) / work.count, 'µs'));
    figures.push(figure('over that on the base level', split / whole, '×'));
  }
  return figures;
}

async function riders() {
  const costs = [];
  for (const count of [1000, 10_000]) costs.push((1000 * (await onScene('tickOnDeck', count))) / count);
  return [
    figure('each of 1,000 who walk on a deck that sails and turns', costs[0], 'µs'),
    figure('each of 10,000 at that density', costs[1], 'µs'),
  ];
}

async function triggers() {
  const { still, replaced } = await onScene('tickAmongTriggers', 5000);
  return [
    figure('a tick of one character among 5,000', still, 'ms'),
    figure('while one is removed or added in each tick', replaced, 'ms'),
  ];
}

async function heap() {
  const figures = [];
  for (const count of [100, 1000])
    figures.push(
      figure(`the longest tick of ${show(count)} on one spot`, await onScene('longestTickInHeap', count), 'ms'),
    );
  return figures;
}

async function stepOne() {
  const { tick, one } = await onWorld('stepOne', inTown(5000));
  return [
    figure('one character among 5,000', 1000 * one, 'µs'),
    figure('share of a full tick', (100 * one) / tick, '%', { atMost: 1 }),
  ];
}

async function crouching() {
  const figures = [];
  for (const count of [1000, 10_000]) {
    const milliseconds = await onWorld('crouchAndStand', inTown(count));
    figures.push(figure(`down and up again, each of ${show(count)}`, (1000 * milliseconds) / count, 'µs'));
  }
  return figures;
}

async function saveAndRestore() {
  const work = inTown(1000);
  const { tick, save, restore, bytes } = await onWorld('saveAndRestore', work);
  return [
    figure('saving 1,000', save, 'ms'),
    figure('restoring them', restore, 'ms'),
    figure('both', (save + restore) / tick, 'ticks', { atMost: 1 }),
    figure('saved for each character', bytes / work.count, 'B'),
  ];
}

function raycast(context) {
  const work = inTown(1000);
  return compare(context, { bvh: 2, rapier: 2 }, 'µs', async (peer) => {
    const { microseconds, found } = await callInNode('calls/queries.js', 'castAtLevel', { peer, work });
    return { value: microseconds, note: `${show(found)} hits` };
  });
}

async function queries() {
  const work = inTown(1000);
  const kinds = { raycast: '50 m', sphereCast: '5 m', overlapSphere: 'radius 3 m', overlapBox: '4 m wide' };
  const figures = [];
  for (const [name, size] of Object.entries(kinds)) {
    const { microseconds } = await callInNode('calls/queries.js', 'askAmongCrowd', { name, work });
    figures.push(figure(`${name}, ${size}`, microseconds, 'µs'));
  }
  return figures;
}

async function spawnCrowd() {
  const { tick, spawning, bitecs } = await onWorld('spawn', inTown(10_000));
  return [
    figure('placing 10,000', spawning, 'ms'),
    figure("bitECS's part", bitecs, 'ms'),
    figure('the rest', (spawning - bitecs) / tick, 'ticks', { atMost: 10 }),
  ];
}

async function steadyMinute() {
  const few = await onWorld('steadyRun', { work: inTown(1000), ticks: 3600 });
  const many = await onWorld('steadyRun', { work: inTown(10_000), ticks: 3600 });
  const shoving = await onWorld('steadyRun', { work: inTown(10_000, { strengths: 3 }), ticks: 3600 });
  return [
    figure("garbage of bitECS's query", many.bitecs.garbage, 'B'),
    figure('garbage of a tick of 1,000', few.garbage, 'B'),
    figure('garbage of a tick of 10,000', many.garbage, 'B'),
    figure('of 10,000 of three strengths, who shove', shoving.garbage, 'B'),
    // The smallest allocation is over 8 bytes, so this is one for every hundred characters or so.
    figure('for each further character', Math.max(0, many.garbage - few.garbage) / 9000, 'B', { atMost: 0.1 }),
    figure("collections beyond the query's", many.collections - many.bitecs.collections, '', { atMost: 0 }),
    figure('median tick of 10,000', many.median, 'ms'),
    figure('99th percentile over median', many.slow / many.median, '×', { atMost: 2 }),
  ];
}

async function memory() {
  const work = inTown(10_000);
  const { bytes, bitecs } = await onWorld('weighWorld', work);
  const steered = await onWorld('weighWorld', inTown(work.count, { steers: true }));
  return [
    figure('a character in a full world, with bitECS', bytes / work.count, 'B', { atMost: 1500 }),
    figure("bitECS's part", bitecs / work.count, 'B'),
    figure('with a motor and steering', steered.bytes / work.count, 'B'),
  ];
}

function bundle() {
  // It exits with 1 when the bundle is too large, which here is a figure like any other.
  const { stdout, stderr } = spawnSync(process.execPath, ['scripts/size.mjs'], { cwd: pathOf('..'), encoding: 'utf8' });
  const bytes = stdout.match(/(\d+) gzipped/)?.[1];
  if (!bytes) throw new Error(`scripts/size.mjs gave no size: ${stderr}`);
  return [figure('four functions, minified and gzipped', bytes / 1000, 'kB', { atMost: 20 })];
}

async function views() {
  const { benchViews, TARGETS } = await import('../views/run.mjs');
  const { cases } = await benchViews();
  return cases.flatMap(({ name, update, longestUpdate }) => [
    // A change of storey spreads its work over frames, so only its longest one has a target.
    figure(`${name}: median`, update, 'ms', name.startsWith('change') ? {} : { atMost: TARGETS.update }),
    figure(`${name}: longest`, longestUpdate, 'ms', { atMost: TARGETS.longestUpdate }),
  ]);
}

export const CALLS = [
  scaling('scaling, sparse', 128),
  scaling('scaling, dense', 40),
  row('idle cost', idleCost),
  row('set-ups', setUps),
  row('steady minute', steadyMinute),
  row('memory', memory),
  row('solids', solids),
  row('chunks', chunks),
  row('riders', riders),
  row('triggers', triggers),
  row('heap', heap),
  row('step one', stepOne),
  row('crouching', crouching),
  row('save and restore', saveAndRestore),
  row('raycast', raycast),
  row('queries in a crowd', queries),
  row('spawnCrowd', spawnCrowd),
  levelBuild('build 40,000', 128),
  levelBuild('build 1,000,000', 645),
  loading('OBJ'),
  loading('GLB'),
  row('bundle', bundle),
  row('debug views', views),
];
