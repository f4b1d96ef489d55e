import { Blocked, type CharacterWorld, Goal, GroundState, SteeringState } from '../index.js';
import { contactRowsOf } from './draw/selection.js';
import { positionOf, readMovement } from './motion.js';
import { degrees, explainCharacter, metres, slopeOf } from './verdict.js';
import { COLOURINGS, SECTIONS, STUCK_AFTER, selectNextStuck, type Watch } from './watch.js';

/** The panel of words and switches beside the side view. */
export interface Inspector {
  element: HTMLElement;
  update(): void;
}

const FACTS = ['Position', 'Speed', 'Ground', 'Goal', 'Contacts', 'Collider'] as const;

/** Creates an element with a class and children. Strings become text, never markup. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

export function createInspector(watch: Watch, showAll: () => void): Inspector {
  const name = createElement('strong');
  const verdict = createElement('p', 'verdict');
  const values = FACTS.map(() => createElement('dd'));
  const facts = createElement('dl', '', ...FACTS.flatMap((fact, at) => [createElement('dt', '', fact), values[at]]));
  const follow = createButton('Follow', () => {
    watch.follow = !watch.follow;
  });
  const nextStuck = createButton('Next stuck', () => selectNextStuck(watch));
  const colourBy = createChoice(watch, 'colourBy', 'Colour', COLOURINGS);
  const section = createChoice(watch, 'section', 'Section', SECTIONS);
  const element = createElement(
    'aside',
    '',
    createElement('div', 'row', name, follow, createButton('Fit', showAll), nextStuck),
    verdict,
    facts,
    createElement('div', 'row', colourBy.label, section.label),
  );

  function update(): void {
    const { world, selected, stuckCount } = watch;
    const { kind, text } = selected ? explainCharacter(world, selected) : { kind: 'free', text: 'Click a character.' };
    setText(name, selected ? `Entity ${selected}` : 'Nobody');
    setText(verdict, text);
    verdict.dataset.kind = kind;
    const described = selected ? describe(watch) : undefined;
    for (const [at, fact] of FACTS.entries()) setText(values[at], described?.[fact] ?? '');
    follow.ariaPressed = String(watch.follow);
    setText(nextStuck, `Next stuck (${stuckCount})`);
    nextStuck.disabled = stuckCount === 0;
    colourBy.update();
    section.update();
  }
  return { element, update };
}

function describe({ world, selected: eid, stuckFor }: Watch): Record<(typeof FACTS)[number], string> {
  const { Collider, Ground, Status, contacts } = world.characters;
  const { x, y, z } = positionOf(world, eid);
  const { wishedX, wishedZ, achievedX, achievedZ } = readMovement(world.characters, eid);
  const footing = `${degrees(slopeOf(Ground.normalY[eid]))}, surface ${Ground.surface[eid]}`;
  const ground = Ground.entity[eid] ? `${footing}, solid ${Ground.entity[eid]}` : footing;
  const met = contactRowsOf(world, eid).map((row) => (contacts.other[row] ? `entity ${contacts.other[row]}` : 'level'));
  if (Status.blocked[eid] !== Blocked.None && Status.triangle[eid] >= 0) met.push(`triangle ${Status.triangle[eid]}`);
  const stuck = stuckFor[eid] >= STUCK_AFTER ? `, stuck ${stuckFor[eid].toFixed(0)} s` : '';
  return {
    Position: [x, y, z].map((value) => value.toFixed(2)).join(', '),
    Speed: `${Math.hypot(achievedX, achievedZ).toFixed(2)} of ${Math.hypot(wishedX, wishedZ).toFixed(2)} m/s wished${stuck}`,
    Ground: Ground.state[eid] === GroundState.Airborne ? 'none' : ground,
    Goal: describeGoal(world, eid),
    Contacts: met.join(', ') || 'none',
    Collider: `${metres(2 * Collider.radius[eid])} × ${metres(Collider.height[eid])}, step ${metres(Collider.stepHeight[eid])}, ${degrees(Collider.maxSlope[eid])}`,
  };
}

function describeGoal({ characters: { Steering, internal } }: CharacterWorld, eid: number): string {
  if (!internal.walkerRoster.has[eid] || Steering.goal[eid] === Goal.None) return 'none';
  const target = Steering.target[eid] ? ` entity ${Steering.target[eid]}` : '';
  return `${nameIn(Goal, Steering.goal[eid])}${target}: ${nameIn(SteeringState, Steering.state[eid])}`;
}

function nameIn(constants: Record<number, string>, value: number): string | undefined {
  return constants[value]?.toLowerCase();
}

/** Writing equal text would still cost a layout, and clear the user's selection. */
function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function createButton(text: string, onclick: () => void): HTMLButtonElement {
  return Object.assign(createElement('button', '', text), { type: 'button', onclick });
}

function createChoice<Key extends 'colourBy' | 'section'>(
  watch: Watch,
  key: Key,
  text: string,
  values: readonly string[],
) {
  const select = createElement('select', '', ...values.map((value) => new Option(value)));
  select.onchange = () => {
    watch[key] = select.value as Watch[Key];
  };
  const update = (): void => {
    if (select.value !== watch[key]) select.value = watch[key];
  };
  return { label: createElement('label', '', text, select), update };
}
