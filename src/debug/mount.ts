import { Application } from 'pixi.js';
import { refuse } from '../../levels/check.js';
import type { CharacterWorld } from '../index.js';
import { createElement, createInspector } from './inspector.js';
import { createSideView } from './side.js';
import { INSPECTOR_WIDTH, STRIP_HEIGHT, STYLE } from './style.js';
import { Colour } from './theme.js';
import { createTopDownView } from './topDown.js';
import type { PlanOptions, TopDownView, View } from './view.js';
import { createWatch, updateWatch, type Watch, type WatchSettings } from './watch.js';

/** How to show one world. */
export interface ShowOptions extends Partial<WatchSettings>, PlanOptions {}

/** What `mountDebugViews` takes. */
export interface MountOptions extends ShowOptions {
  /** An element, with a size, for the views to fill. By default they cover the window. */
  parent?: HTMLElement;
  /** False if the game calls `update` itself. By default the views redraw on every animation frame. */
  autoUpdate?: boolean;
}

/** Both views and the inspector, in a page. */
export interface DebugViews {
  /** What holds them all: set its `style.display` to hide them. */
  readonly element: HTMLElement;
  readonly watch: Watch;
  readonly topDown: TopDownView;
  readonly side: View;
  /** Reads the world and redraws. */
  update(): void;
  /** Turns to another world, as after a change of level. `watch`, `topDown` and `side` are new ones then. */
  show(world: CharacterWorld, options?: ShowOptions): void;
  /** Takes them out of the page, and frees all that they hold. */
  destroy(): void;
}

/** Milliseconds between updates of the inspector: numbers that change faster cannot be read. */
const INSPECTOR_INTERVAL = 100;

/** Shows a world in a floor plan, a cross-section and an inspector. They only read it. */
export async function mountDebugViews(world: CharacterWorld, options: MountOptions = {}): Promise<DebugViews> {
  const { parent = document.body, autoUpdate = true } = options;
  if (!(parent instanceof HTMLElement)) refuse('mountDebugViews: parent', 'an element', parent);
  const firstWatch = createWatch(world, options);
  const app = new Application();
  await app.init({ preference: 'webgl', autoStart: false, autoDensity: true, background: Colour.panel });

  const element = createElement('div', 'surefoot-debug');
  if (!options.parent) element.style.cssText = 'position: fixed; inset: 0; z-index: 1000';
  const shadow = element.attachShadow({ mode: 'open' });
  shadow.append(createElement('style', '', STYLE), app.canvas);
  parent.append(element);

  let shown = createParts(firstWatch, options);
  let size = '';
  let inspectedAt = Number.NEGATIVE_INFINITY;
  let frame = 0;

  function createParts(watch: Watch, plan: PlanOptions) {
    const panes = layOut(element);
    const topDown = createTopDownView(watch, { ...plan, renderer: app.renderer, ...panes.topDown });
    const side = createSideView(watch, { renderer: app.renderer, ...panes.side });
    const inspector = createInspector(watch, () => topDown.showAll());
    app.stage.addChild(topDown, side);
    shadow.append(inspector.element);
    return { watch, topDown, side, inspector };
  }

  function destroyParts(): void {
    shown.topDown.destroy();
    shown.side.destroy();
    shown.inspector.element.remove();
  }

  /** Polled, because no observer reports a move to a screen of another density. */
  function fit(): void {
    const wanted = `${element.clientWidth} ${element.clientHeight} ${devicePixelRatio}`;
    if (size === wanted) return;
    size = wanted;
    const { topDown, side, inspector } = layOut(element);
    app.renderer.resize(topDown.width, element.clientHeight, devicePixelRatio);
    shown.topDown.resize(topDown.width, topDown.height);
    shown.side.resize(side.width, side.height);
    shown.side.y = topDown.height;
    Object.assign(shown.inspector.element.style, { width: `${inspector.width}px`, height: `${inspector.height}px` });
  }

  function update(): void {
    if (element.clientWidth === 0 || element.clientHeight === 0) return;
    fit();
    updateWatch(shown.watch);
    shown.topDown.update();
    shown.side.update();
    app.render();
    if (performance.now() - inspectedAt < INSPECTOR_INTERVAL) return;
    inspectedAt = performance.now();
    shown.inspector.update();
  }

  function updateEveryFrame(): void {
    frame = requestAnimationFrame(updateEveryFrame);
    update();
  }
  if (autoUpdate) updateEveryFrame();

  return {
    element,
    get watch() {
      return shown.watch;
    },
    get topDown() {
      return shown.topDown;
    },
    get side() {
      return shown.side;
    },
    update,
    show(next, nextOptions = {}) {
      const watch = createWatch(next, nextOptions);
      destroyParts();
      shown = createParts(watch, nextOptions);
      size = '';
    },
    destroy() {
      if (shown.topDown.destroyed) return;
      cancelAnimationFrame(frame);
      destroyParts();
      // Not `true`, which would also empty the pools that Pixi shares with the game's own renderer.
      app.destroy({ removeView: true });
      element.remove();
    },
  };
}

/** The plan on top; below it the section, and the inspector at its right. */
function layOut({ clientWidth, clientHeight }: HTMLElement) {
  const [width, height] = [Math.max(clientWidth, 100), Math.max(clientHeight, 100)];
  const strip = Math.min(STRIP_HEIGHT, Math.round(0.4 * height));
  const inspector = Math.min(INSPECTOR_WIDTH, Math.round(0.6 * width));
  return {
    topDown: { width, height: height - strip },
    side: { width: width - inspector, height: strip },
    inspector: { width: inspector, height: strip },
  };
}
