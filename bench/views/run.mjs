// The debug views' script time per frame, in Chromium: node bench/views/run.mjs
import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';

/** Milliseconds: the median update while nothing is being cut, and the longest update of all. */
export const TARGETS = { update: 2, longestUpdate: 1000 / 60 };

/** An isolated page gets a clock of 5 µs instead of 100 µs. */
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

/**
 * Returns `{ characters, triangles, cases, meetsTargets }`. Each case has a `name`, whether it `cuts` the plan anew, its
 * `frames`, and in milliseconds the median `update`, the `longestUpdate` and the median script time of Pixi's `render`.
 */
export async function benchViews({ frames = 30 } = {}) {
  const { module: support } = await runnerImport(pathOf('../../tests/support/browser.ts'));
  const browser = await support.launchBrowser();
  const site = await support.serveApp(pathOf('.'), { server: { headers: ISOLATION } });
  try {
    const { page, problems } = await support.openPage(browser, site.url);
    await page.waitForFunction('window.measure');
    const result = await page.evaluate((count) => window.measure(count), frames);
    if (problems.length > 0) throw new Error(problems.join('\n'));
    const meetsTargets = result.cases.every(
      ({ cuts, update, longestUpdate }) => longestUpdate < TARGETS.longestUpdate && (cuts || update < TARGETS.update),
    );
    return { ...result, meetsTargets };
  } finally {
    await browser.close();
    await site.close();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { characters, triangles, cases, meetsTargets } = await benchViews();
  console.log(`Milliseconds of script per frame, for ${characters} characters on ${triangles} triangles`);
  const round = (_, value) => (typeof value === 'number' ? Number(value.toFixed(2)) : value);
  console.table(JSON.parse(JSON.stringify(cases, round)));
  console.log(meetsTargets ? 'The targets are met.' : `Missed: the targets are ${JSON.stringify(TARGETS, round)}.`);
  process.exitCode = meetsTargets ? 0 : 1;
}
