// Calls an exported function in a fresh Node process or a fresh Chromium, so that no measurement warms the next.
import { fork } from 'node:child_process';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build, preview, runnerImport } from 'vite';

/** Only an isolated page gets a clock finer than 100 µs. */
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

/** The absolute path of a path given from bench/. */
export const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

export const importTypeScript = async (relative) =>
  (await runnerImport(pathOf(relative), { configFile: false })).module;

/** Bundles a module with Vite's defaults, all but bitecs. Returns the URL of the result. */
export async function bundleAsGame(relative) {
  const outDir = pathOf('node_modules/.cache/game');
  const rolldownOptions = {
    input: pathOf(relative),
    external: /^bitecs/,
    preserveEntrySignatures: 'strict',
    output: { entryFileNames: 'game.mjs' },
  };
  await build({ configFile: false, logLevel: 'error', build: { outDir, rolldownOptions } });
  return pathToFileURL(`${outDir}/game.mjs`).href;
}

export function callInNode(file, name, argument) {
  return new Promise((resolve, reject) => {
    const child = fork(pathOf('child.js'), { serialization: 'advanced', execArgv: ['--expose-gc'] });
    let answer;
    child.on('message', (message) => {
      answer = message;
    });
    child.on('error', reject);
    child.on('close', (code, signal) => {
      if (answer && !answer.error) resolve(answer.result);
      else reject(new Error(answer?.error ?? `the process ended with ${signal ?? `code ${code}`}`));
    });
    child.send({ file, name, argument });
  });
}

export async function callInChromium(file, name, argument) {
  const { launchBrowser, openPage } = await importTypeScript('../tests/support/browser.ts');
  const browser = await launchBrowser();
  // The project's files as they are: a bundler would rewrite the code that is to be timed.
  const server = await preview({
    root: pathOf('.'),
    configFile: false,
    logLevel: 'error',
    build: { outDir: pathOf('..') },
    preview: { host: '127.0.0.1', port: 0, headers: ISOLATION },
  });
  try {
    const { page } = await openPage(browser, `${server.resolvedUrls.local[0]}bench/page.html`);
    const call = async (job) => (await import(`/bench/${job.file}`))[job.name](job.argument);
    return { ...(await page.evaluate(call, { file, name, argument })), browser: `Chromium ${browser.version()}` };
  } finally {
    await browser.close();
    await server.close();
  }
}
