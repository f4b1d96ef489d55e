// The pinned run again, in two other engines. Firefox has no driver here, so the page posts its result.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, expect, test } from 'vitest';
import { findProgram, lacksBrowser, launchBrowser } from '../support/browser.js';
import { PINNED_HASH } from '../support/replay.js';

const PAGE = `<script type="module">import { replay } from '/replay.js'; fetch('/hash/' + replay());</script>`;
/** Keeps a new profile from calling home. */
const OFFLINE = 'user_pref("network.dns.disabled", true); user_pref("network.captive-portal-service.enabled", false);';

const firefox = findProgram(['firefox-esr', 'firefox']);
const lacksFirefox = !firefox && !process.env.CI;
if (lacksFirefox) process.stderr.write('Skipping the Firefox test: put firefox or firefox-esr on PATH.\n');

const lib = { entry: 'tests/support/replay.ts', formats: ['es'] };
const [{ output }] = await build({ configFile: false, logLevel: 'error', build: { lib, write: false } });
const server = createServer((request, response) => {
  const isScript = request.url === '/replay.js';
  if (request.url.startsWith('/hash/')) server.emit('hash', request.url.slice('/hash/'.length));
  response.setHeader('content-type', isScript ? 'text/javascript' : 'text/html');
  response.end(isScript ? output[0].code : PAGE);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${server.address().port}/`;

afterAll(() => server.close());

test.skipIf(lacksBrowser())('Chromium gives the pinned bits', async ({ onTestFinished }) => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const hash = once(server, 'hash');
  await (await browser.newPage()).goto(url);
  expect(await hash).toEqual([PINNED_HASH]);
});

test.skipIf(lacksFirefox)('Firefox gives the pinned bits', async ({ onTestFinished }) => {
  const profile = mkdtempSync(join(tmpdir(), 'surefoot-firefox-'));
  writeFileSync(join(profile, 'user.js'), OFFLINE);
  const browser = spawn(firefox, ['--headless', '--no-remote', '--profile', profile, url], { stdio: 'ignore' });
  const exit = once(browser, 'exit');
  onTestFinished(async () => {
    browser.kill();
    await exit;
    rmSync(profile, { recursive: true, maxRetries: 10 });
  });
  expect(await once(server, 'hash')).toEqual([PINNED_HASH]);
});
