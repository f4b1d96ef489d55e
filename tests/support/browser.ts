// Finds and launches Chromium, and serves pages to it.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { build, preview } from 'vite';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MISSING = `no browser: put one of ${NAMES.join(', ')} on PATH, or set CHROMIUM to its path`;

/** The path of the first of these programs that is on PATH. */
export const findProgram = (names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

const executablePath = process.env.CHROMIUM ?? findProgram(NAMES);

/** True if tests that need a browser are to be skipped, which it then says. In CI they run, and fail without one. */
export function lacksBrowser() {
  if (executablePath || process.env.CI) return false;
  process.stderr.write(`Skipping browser tests: ${MISSING}.\n`);
  return true;
}

export function launchBrowser() {
  if (!executablePath) throw new Error(MISSING);
  // Without a graphics card, WebGL runs in software only if asked to.
  return chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader'] });
}

/** Opens a page. Its console's errors and warnings, and its uncaught errors, collect in `problems`. */
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage(options);
  // In software, on a busy machine, a page draws a few frames a second.
  page.setDefaultTimeout(90_000);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.stack));
  page.on('console', (message) => {
    // The software renderer remarks on its own speed.
    const isProblem = ['error', 'warning'].includes(message.type()) && !message.text().includes('GPU stall');
    if (isProblem) problems.push(message.text());
  });
  await page.goto(url);
  return { page, problems };
}

/** Builds the Vite app whose index.html is in `root`, and serves it on a free port until `close` is called. */
export async function serveApp(root, config = {}) {
  const outDir = mkdtempSync(join(tmpdir(), 'surefoot-site-'));
  const app = { root, configFile: false, logLevel: 'error', worker: { format: 'es' }, ...config };
  await build({ ...app, build: { ...config.build, outDir } });
  const server = await preview({ ...app, build: { outDir }, preview: { port: 0 } });
  const close = async () => {
    await server.close();
    rmSync(outDir, { recursive: true });
  };
  return { url: server.resolvedUrls.local[0], close };
}
