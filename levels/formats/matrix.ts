/** A 4 × 4 affine transform, column by column as in glTF. */
export type Matrix = readonly number[];

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** The transform that applies `inner`, then `outer`. */
export function multiply(outer: Matrix, inner: Matrix): Matrix {
  const product: number[] = [];
  for (let column = 0; column < 16; column += 4) {
    for (let row = 0; row < 4; row++) {
      let sum = 0;
      for (let k = 0; k < 4; k++) sum += outer[4 * k + row] * inner[column + k];
      product.push(sum);
    }
  }
  return product;
}

/** Whether the transform turns a right hand into a left one. */
export function mirrors([ax, ay, az, , bx, by, bz, , cx, cy, cz]: Matrix): boolean {
  return ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx) < 0;
}
