import { Container, Rectangle, type Text } from 'pixi.js';
import type { Vector } from '../../../levels/mesh.js';
import { isOnStorey, type Storey } from '../geometry/storey.js';
import { Colour } from '../theme.js';
import { type Camera, createText } from './pane.js';

/** Captions on the plan. One that would cover an earlier one is left out. */
export class Labels extends Container {
  private readonly texts: Text[] = [];

  constructor(private readonly labels: readonly (Vector & { text: string })[]) {
    super();
  }

  show(storey: Storey, { x, y, scale, width, height }: Camera): void {
    const taken: Rectangle[] = [];
    for (const [index, label] of this.labels.entries()) {
      const [pixelX, pixelY] = [label.x * scale + x, label.z * scale + y];
      const isInSight = pixelX > 0 && pixelY > 0 && pixelX < width && pixelY < height;
      const isWanted = isInSight && isOnStorey(storey, label.x, label.y, label.z);
      if (isWanted) this.texts[index] ??= this.addChild(createLabel(label.text));
      const text = this.texts[index];
      if (!text) continue;
      const box = new Rectangle(pixelX - text.width / 2, pixelY - text.height / 2, text.width, text.height);
      text.visible = isWanted && !taken.some((other) => other.intersects(box));
      text.position.set(box.x, box.y);
      if (text.visible) taken.push(box);
    }
  }
}

function createLabel(caption: string): Text {
  const text = createText(caption, Colour.text, 12);
  text.style.fontWeight = '600';
  text.style.stroke = { color: Colour.background, alpha: 0.55, width: 3, join: 'round' };
  return text;
}
