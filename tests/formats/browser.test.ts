import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, createLogger, createServer, loadConfigFromFile, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { lacksBrowser, launchBrowser } from '../support/browser.js';
import { floorGlb, gltfWithBin } from './fixtures.js';

const APP = {
  'package.json': '{ "type": "module" }',
  'index.html': '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
  'load.js': `
    import { loadMesh } from 'surefoot/formats';
    const file = async (name) => new File([await (await fetch('/' + name)).blob()], name);
    export async function countTriangles() {
      const sources = ['/a.obj', '/a.gltf', [await file('a.bin'), await file('a.gltf')], '/draco.glb', '/meshopt.glb'];
      return Promise.all(sources.map((source) => loadMesh(source).then((mesh) => mesh.surfaces.length, String)));
    }`,
  'worker.js': `import { countTriangles } from './load.js'; countTriangles().then(postMessage);`,
  'main.js': `
    import { countTriangles } from './load.js';
    const page = await countTriangles();
    new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }).onmessage = ({ data }) => {
      window.counts = { page, worker: data };
    };`,
  'public/a.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3',
  'public/a.gltf': gltfWithBin('a.bin').gltf,
  'public/a.bin': gltfWithBin('a.bin').bin,
};

describe.skipIf(lacksBrowser())("the built loader, installed in a user's Vite app", () => {
  const warnings = [];
  const warn = (message) => warnings.push(message);
  const app = { configFile: false, customLogger: { ...createLogger('silent'), warn, warnOnce: warn }, root: '' };

  beforeAll(async () => {
    app.root = mkdtempSync(join(tmpdir(), 'surefoot-app-'));
    const installed = join(app.root, 'node_modules/surefoot');
    const { config } = await loadConfigFromFile({ command: 'build', mode: 'production' });
    const lib = { ...config.build.lib, entry: { formats: 'levels/formats/index.ts' } };
    const outDir = join(installed, 'dist');
    await build({ ...config, configFile: false, logLevel: 'error', build: { ...config.build, lib, outDir } });
    cpSync('package.json', join(installed, 'package.json'));
    for (const name of ['earcut', 'meshoptimizer']) {
      cpSync(join('node_modules', name), join(app.root, 'node_modules', name), { recursive: true });
    }
    mkdirSync(join(app.root, 'public'));
    const models = { 'public/draco.glb': await floorGlb('draco'), 'public/meshopt.glb': await floorGlb('meshopt') };
    for (const [name, content] of Object.entries({ ...APP, ...models })) writeFileSync(join(app.root, name), content);
  });

  afterAll(() => rmSync(app.root, { recursive: true }));

  test.each([
    ['the development server', async () => (await createServer(app)).listen()],
    ['a production build', () => build(app).then(() => preview(app))],
  ])('loads every format in the page and in a worker from %s, with no warning', async (_, serve) => {
    const server = await serve();
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage();
      page.on('console', (message) => message.type() !== 'debug' && warn(message.text()));
      await page.goto(server.resolvedUrls.local[0]);
      const counts = await (await page.waitForFunction('window.counts')).jsonValue();
      expect(counts).toEqual({ page: [1, 1, 1, 2, 2], worker: [1, 1, 1, 2, 2] });
      expect(warnings).toEqual([]);
    } finally {
      await browser.close();
      await server.close();
    }
  });

  test('loads Draco in Node too', async () => {
    const { loadMesh } = await import(join(app.root, 'node_modules/surefoot/dist/formats.js'));
    expect((await loadMesh(join(app.root, 'public/draco.glb'))).surfaces).toHaveLength(2);
  });
});
