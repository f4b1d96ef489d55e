import { Goal } from '../../components/steering.js';
import { refuse } from '../../levels/check.js';
import type { Vector } from '../../levels/mesh.js';
import { listRoster } from '../../systems/state/roster.js';
import { walkersOf } from '../../systems/state/walkers.js';
import type { Characters, CharacterWorld } from '../../systems/world.js';
import { charactersOf, checkCharacter, checkPoint } from '../checks.js';
import { sendTo } from '../steering.js';
import { areJoined, findCell } from './cells.js';
import { NavMeshGuide } from './guide.js';
import type { NavMesh } from './navMesh.js';

export { createNavMesh, type NavMesh, type NavMeshOptions } from './navMesh.js';

/** Gives a world the navmesh that `navigateTo` uses. Walkers that are under way go on by the new one. */
export function setNavMesh(world: CharacterWorld, navMesh: NavMesh): void {
  const characters = charactersOf('setNavMesh', world);
  checkNavMesh('setNavMesh', navMesh);
  const walkers = walkersOf(characters.internal);
  walkers.guide = new NavMeshGuide(navMesh);
  for (const eid of listRoster(walkers.roster)) {
    if (characters.Steering.goal[eid] === Goal.Navigate) noteCells(characters, navMesh, eid);
  }
}

/**
 * Walks a character to a point on the ground, in metres, round walls and up stairs. All who share a goal share one
 * plan. Returns false if no way leads there: the walker then stands, `Stuck`, until it is somewhere with a way.
 */
export function navigateTo(world: CharacterWorld, eid: number, point: Vector): boolean {
  checkCharacter('navigateTo', world, eid);
  checkPoint('navigateTo', point?.x, point?.y, point?.z);
  const { guide } = walkersOf(world.characters.internal);
  if (!(guide instanceof NavMeshGuide))
    throw new RangeError('navigateTo: the world has no navmesh: call setNavMesh first');
  sendTo(world, eid, Goal.Navigate, point);
  return noteCells(world.characters, guide.navMesh, eid);
}

/** Whether a way leads from one point on the ground to another. */
export function canReach(navMesh: NavMesh, from: Vector, to: Vector): boolean {
  checkNavMesh('canReach', navMesh);
  checkPoint('canReach: from', from?.x, from?.y, from?.z);
  checkPoint('canReach: to', to?.x, to?.y, to?.z);
  return areJoined(navMesh, findCell(navMesh, from), findCell(navMesh, to));
}

function checkNavMesh(caller: string, navMesh: NavMesh): void {
  if (!navMesh?.islands) refuse(`${caller}: navMesh`, 'the result of createNavMesh', navMesh);
}

/** Returns whether the walker's cell and its goal's are joined. */
function noteCells({ Position, Steering }: Characters, navMesh: NavMesh, eid: number): boolean {
  const { cell, goalCell, goalX, goalY, goalZ } = Steering;
  cell[eid] = findCell(navMesh, { x: Position.x[eid], y: Position.y[eid], z: Position.z[eid] });
  goalCell[eid] = findCell(navMesh, { x: goalX[eid], y: goalY[eid], z: goalZ[eid] });
  return areJoined(navMesh, cell[eid], goalCell[eid]);
}
