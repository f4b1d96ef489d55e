import { restoreCharacters, saveCharacters } from '../index.js';
import type { Scene } from './scene.js';

const MOST_SNAPSHOTS = 300;
const MOST_BYTES = 200e6;
/** One snapshot every so many ticks for each thousand characters, and no more often than that. */
const TICKS_PER_THOUSAND = 3;

/** The recent past of a scene, to go back to. */
export class History {
  /** Oldest first. */
  readonly snapshots: { tick: number; bytes: Uint8Array }[] = [];
  /** The snapshot that the scene is at, or has last passed. */
  cursor = 0;

  constructor(private readonly scene: Scene) {
    this.record();
  }

  /** Call after each tick. Going on from the past forgets what came after it. */
  record(): void {
    const { snapshots } = this;
    const { world, tick, crowd } = this.scene;
    snapshots.splice(this.cursor + 1);
    if (tick % (TICKS_PER_THOUSAND * Math.max(1, Math.round(crowd.length / 1000))) !== 0) return;
    const bytes = saveCharacters(world);
    snapshots.push({ tick, bytes });
    if (snapshots.length > Math.min(MOST_SNAPSHOTS, MOST_BYTES / bytes.length)) snapshots.shift();
    this.cursor = snapshots.length - 1;
  }

  seek(index: number): void {
    this.cursor = Math.max(0, Math.min(index, this.snapshots.length - 1));
    const { tick, bytes } = this.snapshots[this.cursor];
    restoreCharacters(this.scene.world, bytes);
    this.scene.tick = tick;
  }

  /** Goes back by at least this many ticks, or as far as it can. */
  rewind(ticks: number): void {
    this.seek(this.snapshots.findLastIndex(({ tick }) => tick <= this.scene.tick - ticks));
  }
}
