/** An axis-aligned box, in metres. */
export class Box {
  minX = 0;
  minY = 0;
  minZ = 0;
  maxX = 0;
  maxY = 0;
  maxZ = 0;
}

export function boxesOverlap(a: Box, b: Box): boolean {
  return (
    a.minX <= b.maxX && a.maxX >= b.minX && a.minZ <= b.maxZ && a.maxZ >= b.minZ && a.minY <= b.maxY && a.maxY >= b.minY
  );
}

export function containsBox(outer: Box, inner: Box): boolean {
  return (
    outer.minX <= inner.minX &&
    outer.maxX >= inner.maxX &&
    outer.minZ <= inner.minZ &&
    outer.maxZ >= inner.maxZ &&
    outer.minY <= inner.minY &&
    outer.maxY >= inner.maxY
  );
}
