/** The views' colours, as 0xRRGGBB. The marks are from Okabe and Ito's palette, which colour-blind people tell apart. */
export const Colour = {
  background: 0x0d1320,
  panel: 0x111a2b,
  grid: 0x1b2740,
  section: 0x2c3c5c,
  floor: 0x3a4c6b,
  inside: 0x66779a,
  solidFloor: 0x6b4a6e,
  wall: 0xe8eef8,
  text: 0xe8eef8,
  muted: 0x93a3bd,
  steep: 0xe69f00,
  solid: 0xcc79a7,
  trigger: 0x009e73,
  grounded: 0x56b4e9,
  airborne: 0xf0e442,
  blocked: 0xd55e00,
  selected: 0xffffff,
  wished: 0xf0e442,
  achieved: 0x56b4e9,
  path: 0x009e73,
} as const;

export const FONT = 'Inter, system-ui, "Segoe UI", "Liberation Sans", sans-serif';

/** Viridis without its darkest end, which would vanish against the floor. */
export const RAMP = [0x5566c4, 0x2a8fa8, 0x2fb47c, 0x8fd744, 0xfde725];

export function toCss(colour: number): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}

/** A colour as the four bytes that a vertex holds: red, green, blue, alpha. */
export function pack(colour: number, alpha = 1): number {
  return (colour >> 16) | (colour & 0xff00) | ((colour & 0xff) << 16) | (Math.round(alpha * 255) << 24);
}
