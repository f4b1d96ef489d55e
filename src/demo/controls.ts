import GUI from 'lil-gui';
import { SAMPLES } from '../../levels/samples/index.js';
import { byId } from './page.js';
import type { Playground } from './playground.js';
import { reshape, secondsOf } from './scene.js';
import { FILE, MOST_CROWD, MOST_SEED } from './settings.js';

const UNITS = { metres: 1, centimetres: 0.01, millimetres: 0.001, inches: 0.0254, feet: 0.3048 };

/** Builds the side panel. Returns what brings it up to date after a file has changed the level. */
export function createPanel(playground: Playground): () => void {
  const { choice, body, model } = playground;
  const gui = new GUI({ container: byId('panel'), title: 'Scene' });
  const restart = (): void => playground.restart();
  const levels = Object.fromEntries(SAMPLES.map(({ id, title }) => [title, id]));
  const level = gui.add(choice, 'level', levels).name('Level');
  level.onChange((id: string) => {
    playground.chooseLevel(id);
    refresh();
    level.$widget.querySelector('select')?.blur();
  });
  gui.add(choice, 'crowd', 0, MOST_CROWD, 1).name('Crowd').onFinishChange(restart);
  gui.add(choice, 'seed').min(0).max(MOST_SEED).step(1).name('Seed').onFinishChange(restart);
  gui.add(playground, 'releaseCrowd').name('Let the crowd wander');
  gui.add(playground, 'restart').name('Restart');

  // The ranges keep every combination valid: the height is never below twice the radius, nor the knee above the head.
  const collider = gui.addFolder('Collider').onChange(() => reshape(playground.scene, body));
  collider.add(body, 'radius', 0.1, 0.5, 0.01);
  collider.add(body, 'height', 1, 2.6, 0.01);
  collider.add(body, 'stepHeight', 0, 0.6, 0.01);
  collider.add(body, 'maxSlope', 5, 80, 1).name('maxSlope °');

  const reading = gui.addFolder('Your model').hide();
  reading.add(model, 'scale', UNITS).name('Units');
  reading.add(model, 'up', { Y: 'y', Z: 'z' }).name('Up axis');
  reading.onChange(() => playground.open(model.files).then(refresh));

  function refresh(): void {
    if (choice.level === FILE) level.options({ ...levels, 'Your model': FILE });
    reading.show(model.files.length > 0);
    for (const controller of gui.controllersRecursive()) controller.updateDisplay();
  }
  return refresh;
}

/** Wires the buttons for time. Returns what brings them up to date each frame. */
export function createTransport(playground: Playground): () => void {
  const [pause, time] = [byId('pause'), byId('time')];
  const timeline = byId<HTMLInputElement>('timeline');
  const speed = byId<HTMLSelectElement>('speed');
  pause.onclick = () => playground.togglePause();
  byId('step').onclick = () => playground.step();
  byId('rewind').onclick = () => playground.rewind();
  timeline.oninput = () => playground.seek(timeline.valueAsNumber);
  speed.onchange = () => {
    playground.speed = Number(speed.value);
    speed.blur();
  };
  return () => {
    const { history, scene, isPaused } = playground;
    pause.ariaPressed = String(isPaused);
    timeline.max = String(history.snapshots.length - 1);
    timeline.valueAsNumber = history.cursor;
    time.textContent = `${secondsOf(scene).toFixed(2)} s`;
  };
}
