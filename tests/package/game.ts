// A user's first program. scripts/check-package.sh compiles and runs it against the installed package.
import { addEntity, createWorld } from 'bitecs';
import { addCharacter, createLevel, GroundState, stepCharacters, withCharacters } from 'surefoot';
import { loadMesh } from 'surefoot/formats';

const floor = new TextEncoder().encode('v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n');
const world = withCharacters(createWorld(), { level: createLevel(await loadMesh(floor)) });
const player = addCharacter(world, addEntity(world), { x: 0, y: 1, z: 0 });
const { Position, Velocity, Ground } = world.characters;
Velocity.x[player] = 4;
for (let tick = 0; tick < 60; tick++) stepCharacters(world);

if (Ground.state[player] !== GroundState.Grounded || Math.abs(Position.x[player] - 4) > 1e-6) {
  throw new Error(`The player should have landed at 4, 0, but is at ${Position.x[player]}, ${Position.y[player]}`);
}

// @ts-expect-error The declarations resolve, so a misspelt field is an error.
Position.w;
