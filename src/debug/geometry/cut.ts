/** The input of `cutTriangle`. Each corner has two coordinates in the drawing, and a signed distance from the cut. */
export const corners = { u: new Float64Array(3), v: new Float64Array(3), distance: new Float64Array(3) };

/** The result of `cutTriangle`: u and v of one end, then of the other. */
export const cut = new Float64Array(4);

/** Finds where the distance is zero. Returns false if the triangle lies on one side. */
export function cutTriangle(): boolean {
  const { u, v, distance } = corners;
  let found = 0;
  for (let from = 0, to = 2; from < 3; to = from++) {
    // A corner on the cut counts as beyond it, so that exactly two edges cross, or none.
    if (distance[from] < 0 === distance[to] < 0) continue;
    const share = distance[from] / (distance[from] - distance[to]);
    cut[found++] = u[from] + share * (u[to] - u[from]);
    cut[found++] = v[from] + share * (v[to] - v[from]);
  }
  return found > 0;
}
