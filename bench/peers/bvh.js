// three-mesh-bvh's way: move, then push the capsule out of the level. There is no sweep, and characters never meet.
// It is faster here than in its own example: one substep, a finer tree, and a box test before each triangle.
import { Box3, BufferAttribute, BufferGeometry, DoubleSide, Line3, Ray, Vector3 } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { GRAVITY, MAX_SLOPE } from './index.js';

/** With no options it is the library's default tree. */
export function buildTree({ positions, indices }, options) {
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(positions, 3));
  // A copy, because the build sorts it.
  geometry.setIndex(new BufferAttribute(indices.slice(), 1));
  return new MeshBVH(geometry, options);
}

export const buildLevel = (mesh) => buildTree(mesh, { strategy: SAH, targetLeafSize: 4 });

/** Returns `pushOut(spine, radius)`, which moves the spine clear of each triangle in turn. */
export function createPushOut(tree) {
  const [reach, onTriangle, onSpine] = [new Box3(), new Vector3(), new Vector3()];
  const { min, max } = reach;
  const capsule = { spine: new Line3(), radius: 0.5 };
  const callbacks = {
    intersectsBounds: (box) => box.intersectsBox(reach),
    intersectsTriangle(triangle) {
      const { a, b, c } = triangle;
      if (Math.max(a.y, b.y, c.y) < min.y || Math.min(a.y, b.y, c.y) > max.y) return false;
      if (Math.max(a.x, b.x, c.x) < min.x || Math.min(a.x, b.x, c.x) > max.x) return false;
      if (Math.max(a.z, b.z, c.z) < min.z || Math.min(a.z, b.z, c.z) > max.z) return false;
      const { spine, radius } = capsule;
      const distance = triangle.closestPointToSegment(spine, onTriangle, onSpine);
      if (distance >= radius || distance === 0) return false;
      const push = onSpine.sub(onTriangle).multiplyScalar((radius - distance) / distance);
      spine.start.add(push);
      spine.end.add(push);
      return false;
    },
  };
  return (spine, radius) => {
    capsule.spine = spine;
    capsule.radius = radius;
    reach.set(spine.start, spine.end).expandByScalar(radius);
    tree.shapecast(callbacks);
  };
}

export function createCrowd(tree, { count }) {
  const pushOut = createPushOut(tree);
  const leastUp = Math.cos(MAX_SLOPE);
  const [move, push] = [new Vector3(), new Vector3()];
  const walkers = [];
  return {
    add(slot, { x, y, z, radius, height }) {
      const spine = new Line3(new Vector3(x, y + radius, z), new Vector3(x, y + height - radius, z));
      walkers[slot] = { spine, radius, rising: 0 };
    },
    remove(slot) {
      walkers[slot] = undefined;
    },
    step(velocities, dt) {
      for (let slot = 0; slot < count; slot++) {
        const walker = walkers[slot];
        const { spine } = walker;
        walker.rising -= GRAVITY * dt;
        move.set(velocities[2 * slot] * dt, walker.rising * dt, velocities[2 * slot + 1] * dt);
        spine.end.add(move);
        push.copy(spine.start.add(move));
        pushOut(spine, walker.radius);
        push.subVectors(spine.start, push);
        if (push.y > leastUp * push.length()) walker.rising = 0;
      }
    },
    read(soles) {
      for (let slot = 0; slot < count; slot++) {
        const { spine, radius } = walkers[slot];
        soles[3 * slot] = spine.start.x;
        soles[3 * slot + 1] = spine.start.y - radius;
        soles[3 * slot + 2] = spine.start.z;
      }
    },
  };
}

export function createRaycaster(mesh) {
  const tree = buildLevel(mesh);
  const ray = new Ray();
  return ({ origin, direction, maxDistance }) =>
    tree.raycastFirst(ray.set(origin, direction), DoubleSide, 0, maxDistance) !== null;
}
