// Brute-force geometry to hold the controller against. It favours being obviously right over being fast, and shares
// no code with the product. Points are [x, y, z]; a body is { x, y, z, radius, height, stepHeight }.

const AXES = [0, 1, 2];
const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const mix = (a, b, share) => a.map((value, axis) => value + (b[axis] - value) * share);
const size = (a) => Math.sqrt(dot(a, a));
const clampShare = (share) => Math.min(1, Math.max(0, share));

/** Where a point of a shape ends up when the shape stands at `pose`. */
export function posePoint([x, y, z], pose) {
  const [cos, sin] = [Math.cos(pose.yaw ?? 0), Math.sin(pose.yaw ?? 0)];
  return [(pose.x ?? 0) + x * cos + z * sin, (pose.y ?? 0) + y, (pose.z ?? 0) - x * sin + z * cos];
}

/** The inverse of `posePoint`. */
export function unposePoint(point, { x = 0, y = 0, z = 0, yaw = 0 }) {
  return posePoint(minus(point, [x, y, z]), { yaw: -yaw });
}

function boxAround(points, margin = 0) {
  const extreme = (pick, axis) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis]);
  return {
    min: AXES.map((axis) => extreme(Math.min, axis) - margin),
    max: AXES.map((axis) => extreme(Math.max, axis) + margin),
  };
}

const meetOn = (axis, a, b) => a.min[axis] <= b.max[axis] && b.min[axis] <= a.max[axis];
const boxesMeet = (a, b) => meetOn(0, a, b) && meetOn(2, a, b) && meetOn(1, a, b);

/** The triangles that have an area, each with its `number` in the mesh. */
export function trianglesOf({ positions, indices }) {
  const cornerAt = (k) => AXES.map((axis) => positions[3 * (indices ? indices[k] : k) + axis]);
  return Array.from({ length: (indices?.length ?? positions.length / 3) / 3 }, (_, number) => {
    const corners = AXES.map((k) => cornerAt(3 * number + k));
    const across = cross(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
    const area = size(across) / 2;
    return { number, corners, area, normal: across.map((value) => value / (2 * area)), ...boxAround(corners) };
  }).filter(({ area }) => area > 1e-10);
}

export const boundsOf = (mesh) => boxAround(trianglesOf(mesh).flatMap(({ min, max }) => [min, max]));

const edgesOf = ({ corners: [a, b, c] }) => [
  [a, b],
  [b, c],
  [c, a],
];
const heightOver = (point, { corners, normal }) => dot(minus(point, corners[0]), normal);
const projectsInto = (point, triangle) =>
  edgesOf(triangle).every(([from, to]) => dot(cross(minus(to, from), minus(point, from)), triangle.normal) >= 0);

/** The share of the way from `from` to `to` at which the triangle is pierced, or undefined. */
export function pierceShare(from, to, triangle) {
  const [before, after] = [heightOver(from, triangle), heightOver(to, triangle)];
  const share = before / (before - after);
  return before * after < 0 && projectsInto(mix(from, to, share), triangle) ? share : undefined;
}

function pointToSegment(point, from, to) {
  const along = minus(to, from);
  const share = dot(along, along) > 0 ? clampShare(dot(minus(point, from), along) / dot(along, along)) : 0;
  return size(minus(point, mix(from, to, share)));
}

/** The nearest pair either includes an end point, or lies where the two lines come closest. */
function segmentToSegment(a, b, c, d) {
  const across = cross(minus(b, a), minus(d, c));
  const share = dot(cross(minus(c, a), minus(d, c)), across) / dot(across, across);
  const inner = Number.isFinite(share) ? mix(a, b, clampShare(share)) : a;
  return Math.min(
    ...[a, b, inner].map((point) => pointToSegment(point, c, d)),
    pointToSegment(c, a, b),
    pointToSegment(d, a, b),
  );
}

/** The least distance between a segment, which may be a point, and a triangle. */
export function segmentToTriangle(from, to, triangle) {
  if (pierceShare(from, to, triangle) !== undefined) return 0;
  const toFace = [from, to]
    .filter((end) => projectsInto(end, triangle))
    .map((end) => Math.abs(heightOver(end, triangle)));
  return Math.min(...toFace, ...edgesOf(triangle).map(([a, b]) => segmentToSegment(from, to, a, b)));
}

/** Answers questions about one mesh by trying every triangle. Give a `pose` to ask about a solid that stands there. */
export const createJudge = (mesh) => judgeTriangles(trianglesOf(mesh));

function judgeTriangles(triangles) {
  const around = (points, margin) => {
    const region = boxAround(points, margin);
    return triangles.filter((triangle) => boxesMeet(region, triangle));
  };

  /** The triangles that a segment passes through, nearest first, as { triangle, share }. */
  function crossings(from, to, pose = {}) {
    const ends = [unposePoint(from, pose), unposePoint(to, pose)];
    return around(ends, 1e-9)
      .map((triangle) => ({ triangle, share: pierceShare(...ends, triangle) }))
      .filter(({ share }) => share !== undefined)
      .sort((a, b) => a.share - b.share);
  }

  /** How many metres the capsule from a body's knee to its crown reaches into the mesh; 0 if it is clear. */
  function depth({ x, y, z, radius, height, stepHeight }, pose = {}) {
    const head = y + height - radius;
    const spine = [Math.min(head, y + stepHeight + radius), head].map((level) => unposePoint([x, level, z], pose));
    return around(spine, radius).reduce(
      (deepest, triangle) => Math.max(deepest, radius - segmentToTriangle(...spine, triangle)),
      0,
    );
  }

  /** The heights at which the mesh lies over or under a spot, highest first. */
  const floorsAt = (x, z) => crossings([x, 1000, z], [x, -1000, z]).map(({ share }) => 1000 - 2000 * share);

  /** A quicker judge that knows only what lies within `reach` of a spot, at any height. */
  const near = (x, z, reach) =>
    judgeTriangles(
      around(
        [
          [x, 1000, z],
          [x, -1000, z],
        ],
        reach,
      ),
    );

  return { triangles, crossings, depth, floorsAt, near };
}

/** How many metres two bodies overlap, each a capsule from sole to crown. Negative when they are apart. */
export function overlapOf(a, b) {
  const spineGap =
    Math.max(a.y + a.radius, b.y + b.radius) - Math.min(a.y + a.height - a.radius, b.y + b.height - b.radius);
  return a.radius + b.radius - size([a.x - b.x, Math.max(0, spineGap), a.z - b.z]);
}

/** The deepest overlap among all pairs of bodies, in metres; 0 if there is none. */
export function deepestOverlap(bodies) {
  let deepest = 0;
  for (let first = 0; first < bodies.length; first++) {
    for (let second = 0; second < first; second++) {
      const a = bodies[first];
      const b = bodies[second];
      if (Math.abs(a.x - b.x) < a.radius + b.radius) deepest = Math.max(deepest, overlapOf(a, b));
    }
  }
  return deepest;
}
