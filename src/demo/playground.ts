import { sizeOf } from '../debug/geometry/pieces.js';
import type { DebugViews } from '../debug/index.js';
import { advanceFixedStep, createFixedStep } from '../index.js';
import { Chart } from './chart.js';
import { Errands } from './errands.js';
import { History } from './history.js';
import { Input } from './input.js';
import { Job } from './job.js';
import type { LoadRequest } from './load.worker.js';
import { byId, notify } from './page.js';
import { advanceScene, createScene, type Scene, secondsOf } from './scene.js';
import { BODY, type Choice, FILE, usualCrowd, writeChoice } from './settings.js';
import { createSampleStage, type Stage } from './stage.js';
import { createTimedSystems, runSystems } from './systems.js';

/** Seconds that one press of rewind goes back. */
const REWIND = 0.5;
/** Metres. A level that is larger or taller may well be in centimetres. */
const SUSPECT = { across: 1000, up: 150 };
/** Pixels per metre. A level that would be smaller than this as a whole is shown round the player. */
const LEAST_ZOOM = 8;
const CLOSE_ZOOM = 13;

/** The playground's state, and what its controls do. */
export class Playground {
  scene!: Scene;
  history!: History;
  isPaused = false;
  /** Game seconds per real second. */
  speed = 1;
  readonly body = { ...BODY };
  /** The last files opened, and how to read them. */
  readonly model: LoadRequest = { files: [], scale: 1, up: 'y' };
  private errands?: Errands;
  private fileStage?: Stage;
  private readonly systems = createTimedSystems();
  private readonly chart = new Chart(byId('systems'), this.systems);
  private readonly clock = createFixedStep({ maxTicks: 4 });
  private readonly loading = new Job<LoadRequest, Stage>(
    () => new Worker(new URL('./load.worker.ts', import.meta.url), { type: 'module' }),
  );
  private readonly input = new Input({
    KeyP: () => this.togglePause(),
    Period: () => this.step(),
    Comma: () => this.rewind(),
  });

  constructor(
    readonly views: DebugViews,
    readonly choice: Choice,
  ) {
    this.restart();
  }

  /** Begins the chosen level again, with the chosen seed and crowd. */
  restart(): void {
    const { choice, views } = this;
    const stage = choice.level === FILE && this.fileStage ? this.fileStage : createSampleStage(choice);
    const scene = createScene(stage, choice, this.body);
    this.scene = scene;
    this.history = new History(scene);
    this.errands?.cancel();
    this.errands = new Errands(scene, choice.seed);
    writeChoice(choice);
    views.show(scene.world, {
      selected: scene.player,
      colourBy: views.watch.colourBy,
      section: views.watch.section,
      clock: () => secondsOf(scene),
      labels: stage.labels,
      surfaceColours: stage.surfaceColours,
      tints: scene.tints,
      onFloorClick: (point) => this.errands?.send(point, this.body),
    });
    views.topDown.showAll();
    if (views.topDown.zoom < LEAST_ZOOM) {
      views.topDown.zoom = CLOSE_ZOOM;
      views.watch.follow = true;
    }
    const triangles = (stage.level.indices.length / 3).toLocaleString('en');
    byId('census').textContent =
      `${(scene.crowd.length + 1).toLocaleString('en')} characters on ${triangles} triangles`;
    notify(
      scene.leftOut ? `A crowd of ${choice.crowd} does not fit here, so it has ${choice.crowd - scene.leftOut}.` : '',
    );
  }

  chooseLevel(level: string): void {
    this.loading.cancel();
    Object.assign(this.choice, { level, crowd: usualCrowd(level, this.fileStage?.level) });
    this.restart();
  }

  /** Walks a user's model. If that fails, the current level stays. */
  async open(files: File[]): Promise<void> {
    this.model.files = files;
    const name = files.map((file) => file.name).join(', ');
    const showProgress = (progress: number): void => notify(`Loading ${name}`, { progress });
    showProgress(0);
    try {
      this.fileStage = await this.loading.run(this.model, showProgress);
    } catch (error) {
      notify((error as Error).message, { isError: true });
      return;
    }
    this.chooseLevel(FILE);
    const { x, y, z } = sizeOf(this.fileStage.level);
    const isSuspect = Math.max(x, z) > SUSPECT.across || y > SUSPECT.up;
    const hint = isSuspect ? ' If that is too large, change the units under "Your model".' : '';
    notify(`${name} is ${x.toFixed(1)} × ${z.toFixed(1)} m, and ${y.toFixed(1)} m high.${hint}`);
  }

  releaseCrowd(): void {
    this.errands?.release();
  }

  togglePause(): void {
    this.isPaused = !this.isPaused;
  }

  step(): void {
    this.isPaused = true;
    this.tick();
  }

  rewind(): void {
    this.isPaused = true;
    this.history.rewind(REWIND / this.scene.world.characters.dt);
  }

  seek(snapshot: number): void {
    this.isPaused = true;
    this.history.seek(snapshot);
  }

  /** Runs the ticks that are due after a frame of `seconds`, and redraws. */
  frame(seconds: number): void {
    if (!this.isPaused) advanceFixedStep(this.scene.world, this.clock, seconds * this.speed, () => this.tick());
    this.views.update();
  }

  private tick(): void {
    const { scene } = this;
    if (this.input.drive(scene, this.body)) this.keepInSight();
    advanceScene(scene);
    runSystems(scene.world, this.systems);
    this.history.record();
    this.chart.count();
  }

  /** A player who is walked out of the picture takes the camera along. */
  private keepInSight(): void {
    const { world, player } = this.scene;
    const { watch, topDown } = this.views;
    const { x, y } = topDown.toPixels(world.characters.Position.x[player], world.characters.Position.z[player]);
    if (!topDown.hitArea?.contains(x, y)) Object.assign(watch, { selected: player, follow: true });
  }
}
