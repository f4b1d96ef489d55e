/**
 * This tick's bumps: one row per pair and side. Standing and landing are not bumps.
 * Read the arrays from here after each tick: they are replaced by longer ones if a tick needs more rows.
 */
export interface Contacts {
  count: number;
  entity: Uint32Array;
  /** The character or solid that `entity` met, or 0 for the base level. */
  other: Uint32Array;
  /** The point of contact, in metres. */
  x: Float64Array;
  y: Float64Array;
  z: Float64Array;
  /** A unit vector towards `entity`. */
  normalX: Float32Array;
  normalY: Float32Array;
  normalZ: Float32Array;
  /** The surface of the triangle. 0 for a character. */
  surface: Uint16Array;
  /** Metres per second at which the two closed in along the normal. */
  speed: Float32Array;
  /** The same entity's row before this one, or -1. */
  previousRow: Int32Array;
}

export function createContacts(rows: number): Contacts {
  return {
    count: 0,
    entity: new Uint32Array(rows),
    other: new Uint32Array(rows),
    x: new Float64Array(rows),
    y: new Float64Array(rows),
    z: new Float64Array(rows),
    normalX: new Float32Array(rows),
    normalY: new Float32Array(rows),
    normalZ: new Float32Array(rows),
    surface: new Uint16Array(rows),
    speed: new Float32Array(rows),
    previousRow: new Int32Array(rows),
  };
}

export function growContacts(contacts: Contacts): void {
  const { count: _, ...longer } = createContacts(2 * contacts.entity.length);
  for (const field of Object.keys(longer) as (keyof typeof longer)[]) longer[field].set(contacts[field]);
  Object.assign(contacts, longer);
}
