import { createElement } from '../debug/inspector.js';
import { Colour, FONT, toCss } from '../debug/theme.js';
import type { TimedSystem } from './systems.js';

/** Okabe and Ito's palette, and two greys. */
const COLOURS = ['#6b7a96', '#009e73', '#f0e442', '#cc79a7', '#e69f00', '#56b4e9', '#0072b2', '#d55e00', '#c3ccdc'];
const COLUMNS = 64;
/** Ticks in a column. A browser's clock is too coarse to time one. */
const TICKS_PER_COLUMN = 8;
/** Columns that the figures are averaged over. */
const RECENT = 6;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Milliseconds per tick in each system, stacked and scrolling, over a list that has each system's switch. */
export class Chart {
  private readonly canvas = createElement('canvas');
  private readonly total = createElement('output');
  private readonly figures: HTMLElement[];
  private readonly columns: number[][] = [];
  private ticks = 0;

  constructor(
    parent: HTMLElement,
    private readonly systems: TimedSystem[],
  ) {
    this.figures = systems.map(() => createElement('output'));
    const rows = systems.map((system, index) => {
      // Every other system needs the first.
      const box = Object.assign(createElement('input'), { type: 'checkbox', checked: true, disabled: index === 0 });
      box.style.setProperty('--swatch', COLOURS[index % COLOURS.length]);
      box.onchange = () => {
        system.isOn = box.checked;
      };
      return createElement('label', '', box, system.name, this.figures[index]);
    });
    parent.append(createElement('h2', '', 'Systems', this.total), this.canvas, ...rows);
  }

  /** Call after each tick. */
  count(): void {
    if (++this.ticks < TICKS_PER_COLUMN) return;
    this.columns.push(this.systems.map(({ spent }) => spent / this.ticks));
    if (this.columns.length > COLUMNS) this.columns.shift();
    for (const system of this.systems) system.spent = 0;
    this.ticks = 0;
    this.draw();
  }

  private draw(): void {
    const { canvas, columns } = this;
    const recent = columns.slice(-RECENT);
    const means = this.systems.map((_, index) => sum(recent.map((column) => column[index])) / recent.length);
    for (const [index, figure] of this.figures.entries()) figure.textContent = means[index].toFixed(2);
    this.total.textContent = `${sum(means).toFixed(2)} ms a tick`;

    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    // Scaled to the median, so that one slow tick does not flatten the rest.
    const top = 2 * columns.map(sum).sort((a, b) => a - b)[columns.length >> 1] || 1;
    const width = canvas.width / COLUMNS;
    for (const [at, column] of columns.entries()) {
      let y = canvas.height;
      for (const [index, spent] of column.entries()) {
        const height = (spent / top) * canvas.height;
        y -= height;
        context.fillStyle = COLOURS[index % COLOURS.length];
        context.fillRect(Math.round(canvas.width - (columns.length - at) * width), y, Math.ceil(width) - 1, height);
      }
    }
    context.scale(devicePixelRatio, devicePixelRatio);
    const label = `${Number(top.toPrecision(2))} ms`;
    context.font = `10px ${FONT}`;
    context.fillStyle = toCss(Colour.background);
    context.fillRect(0, 0, context.measureText(label).width + 10, 16);
    context.fillStyle = toCss(Colour.muted);
    context.fillText(label, 5, 12);
  }
}
