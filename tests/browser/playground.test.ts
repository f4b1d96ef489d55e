import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { gltfWithBin } from '../formats/fixtures.js';
import { lacksBrowser, launchBrowser, openPage, serveApp } from '../support/browser.js';

/** A square floor with this side, in the file's units. */
const floorObj = (side) => `v 0 0 0\nv 0 0 ${side}\nv ${side} 0 ${side}\nv ${side} 0 0\nf 1 2 3 4\n`;

describe.skipIf(lacksBrowser())('the playground', () => {
  let [site, browser, page, problems] = [];

  beforeAll(async () => {
    browser = await launchBrowser();
    site = await serveApp(process.cwd());
  }, 60_000);

  afterEach(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    await site?.close();
  });

  async function visit(query) {
    ({ page, problems } = await openPage(browser, site.url + query, { viewport: { width: 900, height: 600 } }));
    await page.waitForFunction('window.playground?.scene.tick > 0');
    await page.evaluate(() => {
      window.placeOf = (eid = playground.scene.player) => {
        const { x, y, z } = playground.scene.world.characters.Position;
        return { x: x[eid], y: y[eid], z: z[eid] };
      };
    });
  }

  const waitForText = (selector, hasText) => page.locator(selector, { hasText }).waitFor();
  const field = (name) => page.getByLabel(name, { exact: true });

  async function hold(key, until) {
    await page.keyboard.down(key);
    await page.waitForFunction(until);
    await page.keyboard.up(key);
  }

  async function clickAt({ x, z }) {
    const position = await page.evaluate(([x, z]) => playground.views.topDown.toPixels(x, z), [x, z]);
    await page.locator('#views canvas').click({ position });
  }

  const drop = (files) =>
    page.evaluate(
      (entries) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of entries) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
    );

  test('opens on a player among 1,000 wanderers, and times each system', async () => {
    await visit('');
    await waitForText('#census', '1,001 characters');
    expect(page.url()).toContain('?level=town&seed=1&crowd=1000');
    const before = await page.evaluate('placeOf(2)');
    await waitForText('#systems h2', /[\d.]+ ms a tick/);
    expect(await page.evaluate('placeOf(2)')).not.toEqual(before);
  });

  test('walks, jumps and crouches by keyboard, and says what stops the player', async () => {
    await visit('?level=course&crowd=0');
    await hold('d', 'placeOf().x > -21.5');
    await hold('Space', 'placeOf().y > 0.5');
    await hold('c', 'playground.scene.world.characters.Collider.height[1] < 1.2');
    await page.keyboard.down('s');
    await waitForText('.verdict', 'step 0.45 m is higher than stepHeight 0.35 m');
    await field('stepHeight').fill('0.5');
    await page.waitForFunction('placeOf().y > 0.74');
  });

  test('walks by gamepad, but not while the sweep is switched off', async () => {
    await visit('?level=course&crowd=0');
    await page.getByLabel('sweep').uncheck();
    const { x, tick } = await page.evaluate(() => {
      navigator.getGamepads = () => [null, { axes: [1, 0], buttons: [] }];
      return { ...placeOf(), tick: playground.scene.tick };
    });
    await page.waitForFunction(`playground.scene.tick > ${tick + 10}`);
    expect(await page.evaluate('placeOf().x')).toBe(x);
    await page.getByLabel('sweep').check();
    await page.waitForFunction(`placeOf().x > ${x + 1}`);
  });

  test('selects an NPC by a click, and gives its verdict', async () => {
    await visit('?level=circle');
    await page.keyboard.press('p');
    await page.evaluate('while (playground.scene.tick < 30) playground.step()');
    await page.getByRole('button', { name: 'Fit' }).click();
    await clickAt(await page.evaluate('placeOf(2)'));
    await waitForText('#views strong', 'Entity 2');
    await waitForText('.verdict', 'walking freely');
    await waitForText('#views dd', 'path: moving');
  });

  test('pauses, steps and rewinds, and then repeats itself exactly', async () => {
    await visit('?level=course');
    await page.waitForFunction('playground.scene.tick > 60');
    await page.getByRole('button', { name: 'Pause' }).click();
    const read = () => page.evaluate('({ tick: playground.scene.tick, places: playground.scene.crowd.map(placeOf) })');
    const paused = await read();
    await page.getByRole('button', { name: 'One tick' }).click();
    const stepped = await read();
    expect(stepped.tick).toBe(paused.tick + 1);

    await page.getByRole('button', { name: 'Rewind' }).click();
    const rewound = await read();
    expect(rewound.tick).toBeLessThanOrEqual(stepped.tick - 30);
    expect(rewound.places).not.toEqual(stepped.places);
    await page.evaluate(`while (playground.scene.tick < ${stepped.tick}) playground.step()`);
    expect(await read()).toEqual(stepped);
  });

  test('sends the crowd round a wall to a click', async () => {
    await visit('?level=door');
    await page.keyboard.press('p');
    await clickAt({ x: 4, z: 9 });
    await page.locator('#notice').waitFor({ state: 'hidden' });
    await page.evaluate('for (let tick = 0; tick < 1500; tick++) playground.step()');
    const places = await page.evaluate('playground.scene.crowd.map(placeOf)');
    expect(places.filter(({ x, z }) => Math.hypot(x - 4, z - 9) < 3).length).toBeGreaterThan(5);
  });

  test('walks a dropped file, rescales it, and keeps it when a bad one follows', async () => {
    await visit('?level=door');
    await drop({ 'hall.obj': floorObj(2000) });
    await waitForText('#message', /hall.obj is 2000.0 × 2000.0 m.*change the units/);
    await field('Units').selectOption('centimetres');
    await waitForText('#message', 'hall.obj is 20.0 × 20.0 m');
    await hold('d', `placeOf().x > ${await page.evaluate('placeOf().x + 0.5')}`);

    const tick = await page.evaluate('playground.scene.tick');
    await drop({ '<b>bad.obj': 'v 0 0 0\nf 1 2 3\n' });
    await waitForText('#notice.error', /^\s*<b>bad.obj: line 2: index \d is out of range/);
    await waitForText('#census', 'on 2 triangles');
    expect(await page.evaluate('playground.scene.tick')).toBeGreaterThanOrEqual(tick);
  });

  test('reads a picked glTF with its .bin, and says so if there is no floor in it', async () => {
    await visit('?level=door');
    const { gltf, bin } = gltfWithBin('a.bin');
    const files = Object.entries({ 'a.gltf': gltf, 'a.bin': bin });
    await page.setInputFiles(
      '#picker',
      files.map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) })),
    );
    await waitForText('#notice.error', 'a.gltf, a.bin: there is no floor with room to stand on');
    expect(page.url()).toContain('level=door');
  });

  test('says what is wrong with the address, and when a crowd does not fit', async () => {
    await visit('?level=door&seed=x&crowd=0');
    await waitForText('#notice.error', 'seed must be a whole number from 0 to 9999, got "x"');
    await field('Crowd').fill('20000');
    await page.keyboard.press('Enter');
    await waitForText('#message', 'A crowd of 20000 does not fit here');
  });
});
