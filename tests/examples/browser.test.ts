import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from 'vite';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { lacksBrowser, launchBrowser, openPage } from '../support/browser.js';

describe.skipIf(lacksBrowser())('the example pages, from the server that `npm start` runs', () => {
  let [cacheDir, server, browser, page, problems] = [];

  beforeAll(async () => {
    cacheDir = mkdtempSync(join(tmpdir(), 'surefoot-examples-'));
    server = await createServer({ cacheDir, logLevel: 'error', server: { port: 0, watch: null } });
    await server.listen();
    browser = await launchBrowser();
  });

  afterEach(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    await server?.close();
    rmSync(cacheDir, { recursive: true });
  });

  async function visit(name) {
    const url = `${server.resolvedUrls.local[0]}examples/`;
    ({ page, problems } = await openPage(browser, url, { viewport: { width: 480, height: 320 } }));
    await page.getByRole('link', { name }).click();
    await page.locator('canvas').waitFor();
  }

  const waitForText = (selector, hasText) => page.locator(selector, { hasText }).waitFor();

  test('first person: walks through the door, and shoots the dummy behind it', async () => {
    await visit('First person');
    await page.keyboard.down('KeyW');
    await waitForText('#step', 'wood');
    await page.keyboard.up('KeyW');
    await page.locator('canvas').click();
    expect(await page.textContent('#shot')).toMatch(/^a dummy at/);
  });

  test('horde: draws 5,000 chasers, and slays some', async () => {
    await visit('Horde');
    await waitForText('#chasers', '5,000');
    await page.keyboard.down('KeyD');
    await page.keyboard.down('Space');
    await waitForText('#slain', /[1-9]/);
    expect(Number((await page.textContent('#chasers')).replace(',', ''))).toBeGreaterThan(4800);
  });
});
