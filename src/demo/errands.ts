import { steerTo, type Vector, wander } from '../index.js';
import { type NavMesh, navigateTo, setNavMesh } from '../navigation/index.js';
import { Job } from './job.js';
import type { NavMeshRequest } from './navMesh.worker.js';
import { notify } from './page.js';
import type { Scene } from './scene.js';
import type { Body } from './settings.js';

/** Sends one scene's crowd about. The navmesh is built when it is first needed, off the page's thread. */
export class Errands {
  private readonly building = new Job<NavMeshRequest, NavMesh>(
    () => new Worker(new URL('./navMesh.worker.ts', import.meta.url), { type: 'module' }),
  );
  private goal?: Vector;
  /** The collider that the navmesh is for, as JSON. */
  private builtFor = '';
  private hasNavMesh = false;

  constructor(
    private readonly scene: Scene,
    private readonly seed: number,
  ) {}

  async send(goal: Vector, body: Body): Promise<void> {
    const { world, crowd } = this.scene;
    this.goal = goal;
    this.giveOrders();
    if (crowd.length === 0 || this.builtFor === JSON.stringify(body)) return;
    this.builtFor = JSON.stringify(body);
    notify('Building a navmesh, to find the way round walls', { progress: Number.NaN });
    try {
      setNavMesh(world, await this.building.run({ level: world.characters.level, body }));
    } catch (error) {
      notify(`The crowd will walk straight there. ${(error as Error).message}`, { isError: true });
      return;
    }
    this.hasNavMesh = true;
    notify('');
    this.giveOrders();
  }

  release(): void {
    this.goal = undefined;
    for (const eid of this.scene.crowd) wander(this.scene.world, eid, { seed: this.seed });
  }

  cancel(): void {
    this.building.cancel();
  }

  private giveOrders(): void {
    const { goal, seed } = this;
    const { world, crowd } = this.scene;
    if (!goal) return;
    if (!this.hasNavMesh) {
      for (const eid of crowd) steerTo(world, eid, goal);
      return;
    }
    const stranded = crowd.filter((eid) => !navigateTo(world, eid, goal));
    for (const eid of stranded) wander(world, eid, { seed });
    if (stranded.length > 0) notify(`${stranded.length} of ${crowd.length} have no way there.`);
  }
}
