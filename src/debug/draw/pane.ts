// What the two views have in common: a clipped rectangle with a camera, a pen, a scale bar and a legend.
import { Container, Graphics, Rectangle, RendererType, Text } from 'pixi.js';
import { Viewport } from 'pixi-viewport';
import { checkPositive, refuse } from '../../../levels/check.js';
import { Colour, FONT } from '../theme.js';
import type { ViewOptions } from '../view.js';
import { LINES, Pen } from './lines.js';
import { createMesh, upload } from './vertices.js';

/** From the plane that a view shows, in metres, to its pixels: multiply by `scale`, then add `x` and `y`. */
export interface Camera {
  x: number;
  y: number;
  scale: number;
  width: number;
  height: number;
}

/** A colour and what it means. */
export type LegendEntry = [colour: number, meaning: string];

/** Pixels. */
export const MARGIN = 14;
const LONGEST_BAR = 110;
const LEGEND_ROW = 18;

export function createText(text: string, fill: number = Colour.muted, fontSize = 11): Text {
  return new Text({ text, style: { fontFamily: FONT, fontSize, fill }, roundPixels: true, eventMode: 'none' });
}

export abstract class Pane extends Container {
  readonly viewport: Viewport;
  /** Above the viewport's children and below the pen's marks. In pixels. */
  readonly overlay = new Container({ eventMode: 'none' });
  /** In pixels. */
  readonly pen = new Pen();
  private readonly marks = createMesh(LINES);
  private readonly backdrop = new Graphics();
  private readonly clip = new Graphics();
  private readonly barText = createText('', Colour.text);
  private readonly legend = new Container({ eventMode: 'none' });
  private entries: LegendEntry[] = [];

  constructor(
    caller: string,
    { renderer, width, height }: ViewOptions,
    private readonly background: number,
  ) {
    super();
    if (renderer?.type !== RendererType.WEBGL) refuse(`${caller}: renderer`, "Pixi's WebGL renderer", renderer);
    checkPositive(`${caller}: width`, width);
    checkPositive(`${caller}: height`, height);
    this.viewport = new Viewport({
      events: renderer.events,
      noTicker: true,
      passiveWheel: false,
      worldWidth: 1,
      worldHeight: 1,
    });
    this.addChild(this.backdrop, this.viewport, this.overlay, this.marks, this.legend, this.barText, this.clip);
    this.mask = this.clip;
    this.resize(width, height);
  }

  /** Keeps the middle of the picture in the middle. */
  resize(width: number, height: number): void {
    checkPositive('resize: width', width);
    checkPositive('resize: height', height);
    const { center } = this.viewport;
    this.viewport.resize(width, height);
    this.viewport.moveCenter(center);
    this.hitArea = new Rectangle(0, 0, width, height);
    for (const shape of [this.backdrop, this.clip]) shape.clear().rect(0, 0, width, height).fill(this.background);
    this.showLegend(this.entries);
  }

  get zoom(): number {
    return this.viewport.scale.x;
  }

  set zoom(pixelsPerMetre: number) {
    checkPositive('zoom', pixelsPerMetre);
    this.viewport.setZoom(pixelsPerMetre, true);
  }

  get camera(): Camera {
    const { x, y, scale, screenWidth, screenHeight } = this.viewport;
    return { x, y, scale: scale.x, width: screenWidth, height: screenHeight };
  }

  showLegend(entries: LegendEntry[]): void {
    this.entries = entries;
    for (const child of this.legend.removeChildren()) child.destroy(true);
    const { width, height } = this.camera;
    const swatches = this.legend.addChild(new Graphics());
    const dots: [number, number, number][] = [];
    let [x, y, widest] = [0, 0, 0];
    for (const [colour, meaning] of entries) {
      const text = this.legend.addChild(createText(meaning));
      if (x > 0 && x + text.width > width - LONGEST_BAR - 8 * MARGIN) [x, y] = [0, y + LEGEND_ROW];
      text.position.set(x + 13, y);
      dots.push([x + 4, y + 6.5, colour]);
      x += meaning ? text.width + 25 : 9;
      widest = Math.max(widest, x);
    }
    swatches.roundRect(-9, -6, widest + 6, y + 25, 6).fill({ color: Colour.background, alpha: 0.88 });
    for (const [dotX, dotY, colour] of dots) swatches.rect(dotX - 4, dotY - 4, 9, 9).fill(colour);
    // In a small view it would hide what it explains.
    this.legend.visible = y <= LEGEND_ROW;
    this.legend.position.set(MARGIN + 5, height - y - MARGIN - 15);
  }

  /** A dark backing for a line of text, centred on `y`. */
  protected drawPlate(left: number, right: number, y: number): void {
    this.pen.ink(Colour.background, 24, 0.88).line(left + 3, y, right - 2, y);
  }

  /** Adds the scale bar to what the pen has drawn, and shows it all. */
  finish(): void {
    const { scale, width, height } = this.camera;
    const power = 10 ** Math.floor(Math.log10(LONGEST_BAR / scale));
    const length = power * ([5, 2].find((factor) => factor * power * scale <= LONGEST_BAR) ?? 1);
    const [right, y] = [width - MARGIN - 6, height - MARGIN - 8];
    const left = right - length * scale;
    this.barText.text = `${Number(length.toPrecision(1))} m`;
    this.barText.position.set(left - this.barText.width - 8, y - 7);
    this.drawPlate(this.barText.x, right, y);
    this.pen.ink(Colour.text, 1.5).line(left, y, right, y);
    for (const x of [left, right]) this.pen.line(x, y - 3.5, x, y + 3.5);
    upload(this.marks, this.pen, false);
    // With no time: no plugin here animates, but this is what moves the hit area with the camera.
    this.viewport.update(0);
  }

  override destroy(): void {
    if (!this.destroyed) super.destroy({ children: true, context: true, style: true });
  }
}
