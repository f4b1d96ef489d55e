import { createField } from '../../components/fields.js';

/**
 * This tick's bumps: one row per pair and side. Standing and landing are not bumps.
 * Read the arrays from here after each tick: they are replaced by longer ones if a tick needs more rows.
 */
export class Contacts {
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

  constructor(rows: number) {
    this.count = 0;
    this.entity = createField(Uint32Array, rows);
    this.other = createField(Uint32Array, rows);
    this.x = createField(Float64Array, rows);
    this.y = createField(Float64Array, rows);
    this.z = createField(Float64Array, rows);
    this.normalX = createField(Float32Array, rows);
    this.normalY = createField(Float32Array, rows);
    this.normalZ = createField(Float32Array, rows);
    this.surface = createField(Uint16Array, rows);
    this.speed = createField(Float32Array, rows);
    this.previousRow = createField(Int32Array, rows);
  }
}

export function growContacts(contacts: Contacts): void {
  const { count: _, ...longer } = new Contacts(Math.ceil(1.5 * contacts.count));
  for (const field of Object.keys(longer) as (keyof typeof longer)[]) longer[field].set(contacts[field]);
  Object.assign(contacts, longer);
}
