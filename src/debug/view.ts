import type { Container, Renderer } from 'pixi.js';
import type { Vector } from '../../levels/mesh.js';

/** What both views take. */
export interface ViewOptions {
  /** The WebGL renderer that will draw it: `app.renderer`. */
  renderer: Renderer;
  /** Pixels. */
  width: number;
  height: number;
}

/** A Pixi container that shows a watch. Place it by its top left corner. `destroy()` frees all that it holds. */
export interface View extends Container {
  /** Pixels per metre. */
  zoom: number;
  /** Redraws it. Call it once a frame, after `updateWatch`. */
  update(): void;
  /** In pixels. */
  resize(width: number, height: number): void;
}

/** What a game can add to the floor plan. */
export interface PlanOptions {
  /** Captions, each shown on the storey that its point is on. */
  labels?: readonly (Vector & { text: string })[];
  /** The floor's colour for each surface number, as 0xRRGGBB. Dark ones leave the marks readable. */
  surfaceColours?: readonly number[];
  /** A colour, as 0xRRGGBB, for each entity id that has one. It stands in for that of being grounded: use it for teams. */
  tints?: readonly (number | undefined)[];
  /** Called with the point, in metres, of a click on the floor that hits no character. */
  onFloorClick?: (point: Vector) => void;
}

/** The floor plan. */
export interface TopDownView extends View {
  /** True while some of the plan is still being cut, a little each frame. */
  readonly isBusy: boolean;
  /** Stops following, and centres the view on a point, in metres. */
  lookAt(x: number, z: number): void;
  /** Stops following, and shows the whole base level. */
  showAll(): void;
  /** Where a point, in metres, is drawn: pixels from the view's top left corner. */
  toPixels(x: number, z: number): { x: number; y: number };
}
