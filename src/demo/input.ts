import { trySetHeight } from '../index.js';
import type { Scene } from './scene.js';
import type { Body } from './settings.js';

/** By `KeyboardEvent.code`, so that the keys lie in the same place on any layout. */
const KEYS = {
  left: ['KeyA', 'ArrowLeft'],
  right: ['KeyD', 'ArrowRight'],
  up: ['KeyW', 'ArrowUp'],
  down: ['KeyS', 'ArrowDown'],
  sprint: ['ShiftLeft', 'ShiftRight'],
  jump: ['Space'],
  crouch: ['KeyC'],
};
/** In the standard gamepad mapping: A, B and the right trigger. */
const BUTTONS: Partial<Record<keyof typeof KEYS, number>> = { jump: 0, crouch: 1, sprint: 7 };
const DEAD_ZONE = 0.15;
/** Metres per second. */
const SPEED = { crouch: 2, walk: 4, sprint: 8 };
const CROUCHED_SHARE = 0.62;

/** The keyboard and the first gamepad. */
export class Input {
  private readonly held = new Set<string>();
  /** Keys pressed since the last tick, so that a tap between two ticks counts. */
  private readonly tapped = new Set<string>();
  private wasJumping = false;

  /** `commands` holds what other keys do, by their code. */
  constructor(commands: Record<string, () => void>) {
    addEventListener('keydown', (event) => {
      const isKnown = event.code in commands || Object.values(KEYS).flat().includes(event.code);
      if (!isKnown || event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
      event.preventDefault();
      this.held.add(event.code);
      this.tapped.add(event.code);
      commands[event.code]?.();
    });
    addEventListener('keyup', ({ code }) => this.held.delete(code));
    addEventListener('blur', () => this.held.clear());
  }

  /** Writes one tick's input to the player's motor. Returns whether the player is asked to walk. */
  drive({ world, player }: Scene, body: Body): boolean {
    const { Motor, Collider } = world.characters;
    const pad = navigator.getGamepads?.().find(Boolean);
    const isDown = (action: keyof typeof KEYS): boolean =>
      KEYS[action].some((code) => this.held.has(code) || this.tapped.has(code)) ||
      Boolean(pad?.buttons[BUTTONS[action] ?? -1]?.pressed);
    const [stickX = 0, stickZ = 0] = pad && Math.hypot(pad.axes[0], pad.axes[1]) > DEAD_ZONE ? pad.axes : [];
    Motor.moveX[player] = stickX + Number(isDown('right')) - Number(isDown('left'));
    Motor.moveZ[player] = stickZ + Number(isDown('down')) - Number(isDown('up'));

    const isJumping = isDown('jump');
    if (isJumping !== this.wasJumping) Motor[isJumping ? 'jump' : 'cutJump'][player] = 1;
    this.wasJumping = isJumping;

    trySetHeight(
      world,
      player,
      isDown('crouch') ? Math.max(2 * body.radius, CROUCHED_SHARE * body.height) : body.height,
    );
    const pace = Collider.height[player] < body.height ? 'crouch' : isDown('sprint') ? 'sprint' : 'walk';
    Motor.speed[player] = SPEED[pace];
    this.tapped.clear();
    return Motor.moveX[player] !== 0 || Motor.moveZ[player] !== 0;
  }
}

/** A text field takes every key. Another control that has the keyboard's focus takes the space bar and the arrows. */
function isForControl(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement) || !target.matches('input, select, button')) return false;
  if (target.matches('[type=text], [type=number]')) return true;
  const isItsKey = /^(Space|Arrow|Shift)/.test(event.code) && target.matches(':focus-visible');
  if (!isItsKey) target.blur();
  return isItsKey;
}
