import { createWorld } from 'bitecs';
import { mountDebugViews } from '../debug/index.js';
import { withCharacters } from '../index.js';
import { createPanel, createTransport } from './controls.js';
import { byId, listenForFiles, notify } from './page.js';
import { Playground } from './playground.js';
import { readChoice } from './settings.js';

async function start(): Promise<void> {
  const nothingYet = withCharacters(createWorld(), { capacity: 2 });
  const views = await mountDebugViews(nothingYet, { parent: byId('views'), autoUpdate: false });
  const { choice, complaints } = readChoice(location.search);
  const playground = new Playground(views, choice);
  if (complaints.length > 0) notify(complaints.join(' '), { isError: true });
  const refreshPanel = createPanel(playground);
  const refreshTransport = createTransport(playground);
  listenForFiles((files) => playground.open(files).then(refreshPanel));

  let lastTime: number | undefined;
  requestAnimationFrame(function frame(time) {
    playground.frame((time - (lastTime ?? time)) / 1000);
    refreshTransport();
    lastTime = time;
    requestAnimationFrame(frame);
  });
  // For the browser's console.
  Object.assign(window, { playground });
}

start().catch((error: Error) => {
  notify(`The playground could not start: ${error.message}`, { isError: true });
  throw error;
});
