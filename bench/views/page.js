// Times both views in the browser. run.mjs serves this page and calls `measure`.
import { createWorld } from 'bitecs';
import { Application } from 'pixi.js';
import { createTown, Surface } from '../../levels/samples/index.js';
import { createSideView, createTopDownView, createWatch, updateWatch } from '../../src/debug/index.js';
import { createLevel, spawnCrowd, stepCharacters, wander, withCharacters } from '../../src/index.js';

const CHARACTERS = 10_000;
/** Metres: the town has just over 200,000 triangles at this size. */
const TOWN_SIZE = 480;
const [WIDTH, PLAN_HEIGHT, SIDE_HEIGHT] = [1280, 560, 240];
const WARM_UP_FRAMES = 300;
/** Pixels per metre. */
const CLOSE_UP = 16;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

window.measure = async (frames) => {
  const level = createLevel(createTown({ size: TOWN_SIZE }).mesh);
  const world = withCharacters(createWorld(), { level });
  const crowd = spawnCrowd(world, { count: CHARACTERS - 1, surfaces: [Surface.Paving], motor: { speed: 1.5 } });
  const [roofer] = spawnCrowd(world, { count: 1, surfaces: [Surface.Roof] });
  for (const eid of crowd) wander(world, eid);

  const app = new Application();
  await app.init({ preference: 'webgl', autoStart: false, width: WIDTH, height: PLAN_HEIGHT + SIDE_HEIGHT });
  const { renderer } = app;
  const watch = createWatch(world);
  const topDown = createTopDownView(watch, { renderer, width: WIDTH, height: PLAN_HEIGHT });
  const side = createSideView(watch, { renderer, width: WIDTH, height: SIDE_HEIGHT });
  side.y = PLAN_HEIGHT;
  app.stage.addChild(topDown, side);

  function update() {
    updateWatch(watch);
    topDown.update();
    side.update();
  }

  /** Runs frames while `prepare` returns true. The wait for the GPU, which may be the CPU, is not timed. */
  function time(name, cuts, prepare) {
    const [updates, renders] = [[], []];
    for (let frame = 0; prepare(frame); frame++) {
      stepCharacters(world);
      const start = performance.now();
      update();
      const middle = performance.now();
      app.render();
      updates.push(middle - start);
      renders.push(performance.now() - middle);
      renderer.gl.readPixels(0, 0, 1, 1, renderer.gl.RGBA, renderer.gl.UNSIGNED_BYTE, new Uint8Array(4));
    }
    return {
      name,
      cuts,
      frames: updates.length,
      update: median(updates),
      longestUpdate: Math.max(...updates),
      render: median(renders),
    };
  }

  topDown.showAll();
  for (let frame = 0; frame < WARM_UP_FRAMES || topDown.isBusy; frame++) {
    if (frame % 5 === 0) stepCharacters(world);
    if (frame % 100 === 0) watch.selected = frame === 100 ? roofer : crowd[0];
    update();
  }
  app.render();

  const cases = [
    time('whole level in sight', false, (frame) => frame < frames),
    time('change of storey, whole level in sight', true, (frame) => {
      watch.selected = roofer;
      return frame === 0 || topDown.isBusy;
    }),
    time('following one character', false, (frame) => {
      Object.assign(watch, { selected: crowd[0], follow: true });
      topDown.zoom = CLOSE_UP;
      if (frame === 0)
        do update();
        while (topDown.isBusy);
      return frame < frames;
    }),
    time('panning over tiles not yet cut', true, (frame) => {
      topDown.lookAt(TOWN_SIZE * (frame / frames - 0.5), 0);
      return frame < frames;
    }),
  ];
  return { characters: CHARACTERS, triangles: level.indices.length / 3, cases };
};
