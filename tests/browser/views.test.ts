import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { lacksBrowser, launchBrowser, openPage, serveApp } from '../support/browser.js';

/** A game far from the origin: two storeys, with a wall at x = 3 on the lower one and at x = -3 on the upper. */
const APP = {
  'index.html': `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
    <script type="module" src="/main.js"></script>`,
  'main.js': `
    import * as bitecs from 'bitecs';
    import { Application } from 'pixi.js';
    import * as surefoot from 'surefoot';
    import * as debug from 'surefoot/debug';
    const { box } = surefoot;
    const origin = { x: 586507, y: 5000, z: -3000 };
    const slabs = [-0.2, 2.8, 5.8].map((y) => box({ y, width: 12, height: 0.2, depth: 12 }));
    const walls = [[3, 0], [-3, 3]].map(([x, y]) => box({ x, y, width: 0.02, height: 2.8, depth: 12 }));
    const level = surefoot.createLevel(surefoot.merge([...slabs, ...walls], origin));
    const world = surefoot.withCharacters(bitecs.createWorld(), { level, capacity: 16 });
    for (const [y, z] of [[0, 0], [3, 0], [0, -2]])
      surefoot.addCharacter(world, bitecs.addEntity(world), { ...origin, y: origin.y + y, z: origin.z + z });
    surefoot.stepCharacters(world);

    /** The red, green and blue that the plan shows at a point, in metres from the origin. */
    function colourAt(views, x, z) {
      do views.update(); while (views.topDown.isBusy);
      const pixel = views.topDown.toPixels(origin.x + x, origin.z + z);
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      const canvas = views.element.shadowRoot.querySelector('canvas');
      context.drawImage(canvas, -Math.floor(pixel.x * devicePixelRatio), -Math.floor(pixel.y * devicePixelRatio));
      return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    }
    Object.assign(window, bitecs, surefoot, debug, { Application, colourAt, world });`,
};
const WALL = [0xe8, 0xee, 0xf8];
const FLOOR = [0x3a, 0x4c, 0x6b];
const GROUNDED = [0x56, 0xb4, 0xe9];

test('installing surefoot does not bring Pixi along', () => {
  const { dependencies = {}, peerDependenciesMeta } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(Object.keys(dependencies).filter((name) => name.includes('pixi'))).toEqual([]);
  expect(peerDependenciesMeta['pixi.js'].optional).toBe(true);
});

describe.skipIf(lacksBrowser())('the built views, in a Vite app that has only bitecs and pixi.js besides', () => {
  let root = '';
  let [site, browser, page, problems] = [];

  beforeAll(async () => {
    browser = await launchBrowser();
    root = mkdtempSync(join(tmpdir(), 'surefoot-app-'));
    await build({ logLevel: 'error', build: { outDir: join(root, 'node_modules/surefoot/dist') } });
    cpSync('package.json', join(root, 'node_modules/surefoot/package.json'));
    for (const name of ['bitecs', 'pixi.js'])
      symlinkSync(resolve('node_modules', name), join(root, 'node_modules', name), 'junction');
    for (const [name, content] of Object.entries(APP)) writeFileSync(join(root, name), content);
    site = await serveApp(root);
  }, 60_000);

  beforeEach(async () => {
    ({ page, problems } = await openPage(browser, site.url, {
      viewport: { width: 640, height: 480 },
      deviceScaleFactor: 2,
    }));
    await page.waitForFunction('window.world');
  }, 60_000);

  afterEach(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    await site?.close();
    if (root) rmSync(root, { recursive: true });
  });

  const mount = () =>
    page.evaluate('mountDebugViews(world, { autoUpdate: false }).then((made) => { views = made; views.update(); })');

  test("draw the selected character's storey, and leave the world as it was", async () => {
    const before = await page.evaluate('[...saveCharacters(world)]');
    await mount();
    const sample = () => page.evaluate('[colourAt(views, 3, 1), colourAt(views, -3, 1), colourAt(views, 0, -2)]');
    expect(await sample()).toEqual([WALL, FLOOR, GROUNDED]);
    await page.evaluate('views.watch.selected = 2');
    expect(await sample()).toEqual([FLOOR, WALL, expect.not.arrayContaining(GROUNDED)]);
    expect(await page.evaluate('[...saveCharacters(world)]')).toEqual(before);
  });

  test('pan, zoom, follow, and fill the window at its pixel density', async () => {
    await mount();
    const read = () =>
      page.evaluate('views.update(), { zoom: views.topDown.zoom, ...views.topDown.toPixels(586507, -3000) }');
    const first = await read();
    await page.mouse.move(100, 100);
    await page.mouse.down();
    await page.mouse.move(160, 100, { steps: 3 });
    await page.mouse.up();
    expect((await read()).x).toBeCloseTo(first.x + 60);
    await page.mouse.wheel(0, -200);
    await page.waitForFunction(`views.topDown.zoom > ${first.zoom}`);
    await page.getByRole('button', { name: 'Follow' }).click();
    await page.setViewportSize({ width: 800, height: 480 });
    expect((await read()).x).toBeCloseTo(400);
    expect(await page.locator('canvas').evaluate(({ width, height }) => [width, height])).toEqual([1600, 960]);
  });

  test('bear an empty world, a removed character and a position that is not a number', async () => {
    await mount();
    await page.evaluate('world.characters.Position.x[1] = Number.NaN');
    const verdict = () =>
      page.evaluate('views.update(), views.element.shadowRoot.querySelector(".verdict").textContent');
    await expect.poll(verdict, { timeout: 30_000 }).toBe('its Position is not finite');
    await page.evaluate('removeEntity(world, 1)');
    await expect.poll(verdict, { timeout: 30_000 }).toBe('Click a character.');
    await page.evaluate('views.show(withCharacters(createWorld())), views.topDown.showAll(), views.update()');
    expect(await page.evaluate('views.watch.selected')).toBe(0);
  });

  test('leave the page, and let go of the world, when destroyed', async () => {
    await page.evaluate(async () => {
      const other = withCharacters(createWorld(), { level: world.characters.level });
      addCharacter(other, addEntity(other), { x: 586507, y: 5000, z: -3000 });
      const views = await mountDebugViews(other);
      window.kept = [other, views.topDown, views.side, views.element].map((part) => new WeakRef(part));
      views.destroy();
      views.destroy();
    });
    expect(await page.locator('.surefoot-debug').count()).toBe(0);
    const countKept = () => page.requestGC().then(() => page.evaluate('kept.filter((part) => part.deref()).length'));
    await expect.poll(countKept, { timeout: 10_000 }).toBe(0);
  });

  test("go on a game's own stage, and give back all GPU memory", async () => {
    const counts = await page.evaluate(async () => {
      const app = new Application();
      await app.init({ autoStart: false, width: 300, height: 200 });
      const { renderer } = app;
      const held = new Set();
      for (const kind of ['Buffer', 'Texture', 'VertexArray']) {
        const [create, free] = ['create', 'delete'].map((verb) => renderer.gl[verb + kind].bind(renderer.gl));
        renderer.gl[`create${kind}`] = () => [...held.add(create())].at(-1);
        renderer.gl[`delete${kind}`] = (object) => held.delete(object) && free(object);
      }
      return Array.from({ length: 4 }, () => {
        const watch = createWatch(world);
        const views = [createTopDownView, createSideView].map((create) =>
          create(watch, { renderer, width: 300, height: 100 }),
        );
        app.stage.addChild(...views);
        updateWatch(watch);
        for (const view of views) view.update();
        app.render();
        const shown = held.size;
        for (const view of views) view.destroy();
        app.render();
        return { shown, left: held.size, children: app.stage.children.length };
      });
    });
    // Pixi keeps pools of its own from the first round.
    expect(counts[3]).toEqual({ ...counts[1], children: 0 });
    expect(counts[3].left).toBeLessThan(counts[3].shown);
  });
});
