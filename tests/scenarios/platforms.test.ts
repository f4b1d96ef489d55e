import { describe, expect, test } from 'vitest';
import { merge } from '../../levels/builder.js';
import { createRandom } from '../../levels/random.js';
import { GAP, MM } from '../support/matchers.js';
import { barrier, block, floor, hillside, screen } from '../support/shapes.js';
import { combinations, inEveryFrame } from '../support/stage.js';

const RADIUS = 0.3;
const abyss = floor({ y: -50 });
/** A square plate with its top at y = 0. */
const plate = (reach) => block({ x: [-reach, reach], y: [-0.1, 0], z: [-reach, reach] });

inEveryFrame((createStage) => {
  describe('riding', () => {
    test.each([2, 20])('soles stay on a lift that swings %d m up and down', (swing) => {
      const stage = createStage([abyss]);
      const lift = stage.addSolid(plate(2));
      const rider = stage.enter({ x: 0.5 });
      const heightAt = (tick) => swing * Math.sin((tick * Math.PI) / 120);
      stage.run(480, (tick) => lift.moveTo({ y: heightAt(tick) }));
      for (const [k, row] of rider.trail.entries()) expect(row).toStandAt(heightAt(k + 1));
    });

    test('three turns of a carousel do not spiral the rider outwards', () => {
      const stage = createStage([abyss]);
      const carousel = stage.addSolid(plate(6));
      const rider = stage.enter({ x: 3 });
      stage.run(1200, (tick) => carousel.moveTo({ yaw: tick / 60 }));
      expect(rider.x).toBeNear(3 * Math.cos(20), 0.005);
      expect(rider.z).toBeNear(-3 * Math.sin(20), 0.005);
    });

    test('on a fast ferry, walking, standing and the railing all work as on land', () => {
      const stage = createStage([abyss]);
      const ferry = stage.addSolid(merge([plate(5), screen([4, -5], [4, 5], [0, 1.2])]));
      const [walker, idler] = [stage.spawn(), stage.spawn({ z: 0.65 })];
      stage.settle();
      walker.walk(2);
      stage.run(180, (tick) => ferry.moveTo({ x: tick / 2, z: tick / 2 }));
      expect(walker.trail[59].x).toBeNear(30 + 2, 0.01);
      expect(90 + 4 - RADIUS - walker.x).toBeBetween(-MM, GAP);
      expect(idler.x).toBeNear(90, 0.01);
      expect(idler.z).toBeNear(90.65, 0.01);
    });

    test('a jumper keeps pace with the cart below', () => {
      const stage = createStage([abyss]);
      const cart = stage.addSolid(plate(2));
      const jumper = stage.enter();
      stage.run(120, (tick) => {
        cart.moveTo({ x: tick / 10 });
        if (tick === 20) jumper.launch(5);
      });
      expect(jumper.most('y')).toBeGreaterThanOrEqual(1.2);
      expect(jumper.x).toBeNear(12, 0.15);
      expect(jumper.grounded).toBe(true);
    });

    test('a cart that slides under a wall leaves its rider at the wall', () => {
      const stage = createStage([abyss, barrier(2, [0.05, 4])]);
      const cart = stage.addSolid(plate(5));
      const rider = stage.enter();
      stage.run(120, (tick) => cart.moveTo({ x: tick / 30 }));
      expect(2 - RADIUS - rider.x).toBeBetween(-MM, GAP);
    });

    test('a rider whom a slanting wall holds back is pushed on by the railing of its own cart', () => {
      const stage = createStage([abyss, screen([10, -9], [-8, 9], [1.2, 4])]);
      const cart = stage.addSolid(merge([plate(9), barrier(-2, [0, 1])]));
      const rider = stage.enter();
      stage.run(180, (tick) => cart.moveTo({ x: tick / 30 }));
      expect(rider.x - 4 - RADIUS).toBeBetween(-MM, 2 * GAP);
      expect(rider.most('crushed')).toBe(0);
    });

    test.each(combinations({ rate: [20, 60], speed: [6, 10, 25], start: [-1, -1.1, -1.2, -1.3] }))(
      'one whom a cage pushes off a dock and onto its deck stays against its rear wall: %o',
      ({ rate, speed, start }) => {
        const stage = createStage([block({ x: [-20, 0], y: [-1, 0], z: [-9, 9] })], { rate });
        const bars = [-0.4, 0.4].map((x) => screen([x, -2], [x, 2], [0, 3]));
        const cage = stage.addSolid(merge([plate(2), ...bars]), { x: start, y: -0.1 });
        const rider = stage.enter({ x: start });
        stage.run(rate, (tick) => cage.moveTo({ x: start + (speed * tick) / rate, y: -0.1 }));
        expect(rider.x - (start + speed - 0.4) - RADIUS).toBeBetween(-MM, 2 * GAP);
        expect(rider).toStandAt(-0.1);
      },
    );

    test.each(combinations({ speed: [0.5, 2, 6], offset: [0, 0.1, 0.3], storeys: [1, 2] }))(
      'a lift raises those who land on the head of its rider, and crushes nobody: %o',
      ({ speed, offset, storeys }) => {
        const stage = createStage([abyss]);
        const lift = stage.addSolid(plate(4));
        const rider = stage.enter();
        for (let storey = 1; storey <= storeys; storey++) stage.spawn({ x: offset * storey, y: 2 * storey });
        stage.run(120, (tick) => lift.moveTo({ y: (speed * tick) / 60 }));
        for (const [k, row] of rider.trail.entries()) expect(row).toStandAt((speed * (k + 1)) / 60);
        for (const actor of stage.actors) expect(actor.most('crushed')).toBe(0);
      },
    );

    test('a lift that presses one rider into a ceiling by way of another reports a crush', () => {
      const stage = createStage([abyss, block({ x: [-2, 2], y: [4, 5], z: [-2, 2] })]);
      const lift = stage.addSolid(plate(4));
      const rider = stage.enter();
      stage.spawn({ y: 1.81 });
      stage.run(8, (tick) => lift.moveTo({ y: tick / 10 }));
      expect(rider.crushed).toBe(true);
    });

    test("a new solid with a removed one's id does not inherit its rider", () => {
      const stage = createStage([abyss]);
      const { Ground } = stage.world.characters;
      const cart = stage.addSolid(plate(5));
      const rider = stage.enter();
      stage.run(60, (tick) => cart.moveTo({ x: tick / 30 }));
      expect(Ground.entity[rider.eid]).toBe(cart.eid);

      stage.remove(cart);
      expect(stage.addSolid(plate(5), { x: 100 }).eid).toBe(cart.eid);
      stage.run(1);
      expect(rider.most('moved', 1)).toBeLessThanOrEqual(0.04);
      expect(rider.grounded).toBe(false);
      expect(Ground.entity[rider.eid]).toBe(0);
    });
  });

  describe('in the way', () => {
    test.each([1, 90])('a blade at %d m/s keeps a bystander in front of it', (speed) => {
      const stage = createStage([floor()]);
      const blade = stage.addSolid(screen([0, -5], [0, 5]), { x: -0.5 });
      const bystander = stage.enter();
      stage.run(40, (tick) => blade.moveTo({ x: (speed * tick) / 60 - 0.5 }));
      expect(bystander.x - RADIUS - blade.pose.x).toBeBetween(-MM, GAP);
    });

    test.each(combinations({ speed: [6, 20], offset: [0, 0.1, 0.3] }))(
      'a roof that overtakes two who fall, one over the other, presses both down: %o',
      ({ speed, offset }) => {
        const stage = createStage([abyss]);
        const roof = stage.addSolid(plate(4), { y: 3.8 });
        const [lower, upper] = [stage.spawn(), stage.spawn({ x: offset, y: 1.81 })];
        stage.run(30, (tick) => roof.moveTo({ y: 3.8 - (speed * tick) / 60 }));
        expect(upper.y + 1.8).toBeLessThan(3.7 - speed / 2 + MM);
        expect([lower.most('crushed'), upper.most('crushed')]).toEqual([0, 0]);
      },
    );

    test('a press sets Status.crushed while it is down, and the floor holds', () => {
      const stage = createStage([floor()]);
      const press = stage.addSolid(plate(3), { y: 2.6 });
      const victim = stage.enter();
      stage.run(240, (tick) => press.moveTo({ y: 0.6 + Math.abs(tick - 120) / 60 }));
      // The underside reaches the crown on tick 42.
      expect(victim.trail.findIndex(({ crushed }) => crushed) + 1).toBeBetween(39, 48);
      expect(victim.least('y')).toBeGreaterThanOrEqual(-MM);
      expect(victim.trail.at(-2).crushed).toBe(false);
      expect(victim).toStandAt(0);
    });

    test.each(combinations({ width: [1.1, 1.5, 3], yaw: [0, 0.5, 0.9] }))(
      'a piston turned by $yaw drives a crowd down an open corridor $width m wide, and crushes nobody',
      ({ width, yaw }) => {
        const stage = createStage([floor(), barrier(-width / 2), barrier(width / 2)]);
        const piston = stage.addSolid(block({ x: [-5, 5], y: [0.01, 2.5], z: [-1, 0] }), { z: -2.5, yaw });
        const shares = [0.2, -0.9, 0.8, -0.4, 1, -0.7, 0.5, -1, 0.1, 0.9];
        const crowd = shares.map((share, row) => stage.spawn({ x: share * (width / 2 - 0.31), z: 0.62 * row }));
        stage.run(360, (tick) => piston.moveTo({ z: tick / 30 - 2.5, yaw }));
        expect(crowd.filter(({ trail }) => trail.some(({ crushed }) => crushed)).map(({ eid }) => eid)).toEqual([]);
        expect(Math.min(...crowd.map(({ z }) => z))).toBeGreaterThan(8);
      },
    );

    test.each([
      { reach: 3, sides: 48, count: 20, rate: 2, seed: 2 },
      { reach: 3, sides: 48, count: 20, rate: -2, seed: 3 },
      { reach: 4, sides: 24, count: 25, rate: 1, seed: 1 },
    ])('a revolving door sweeps $count round a room at $rate rad/s, and crushes nobody', (room) => {
      const { reach, sides, count, rate, seed } = room;
      const corner = (k) => [Math.cos, Math.sin].map((wave) => reach * wave((2 * Math.PI * k) / sides));
      const stage = createStage([
        floor(),
        ...Array.from({ length: sides }, (_, k) => screen(corner(k), corner(k + 1))),
      ]);
      const door = stage.addSolid(block({ x: [-reach, reach], y: [0.01, 2.5], z: [-0.05, 0.05] }));
      const random = createRandom(seed);
      while (stage.actors.length < count) {
        const [x, z] = [random(), random()].map((share) => reach * (2 * share - 1));
        const isFree = stage.actors.every((other) => Math.hypot(other.x - x, other.z - z) > 0.61);
        if (isFree && Math.hypot(x, z) < reach - 0.36 && Math.abs(z) > 0.36) stage.spawn({ x, z });
      }
      stage.run(240, (tick) => door.moveTo({ yaw: (rate * tick) / 60 }));
      expect(stage.actors.filter(({ trail }) => trail.some(({ crushed }) => crushed)).map(({ eid }) => eid)).toEqual(
        [],
      );
      const tipStride = Math.abs(reach * rate) / 60;
      expect(Math.max(...stage.actors.map((actor) => actor.most('moved')))).toBeLessThan(4 * tipStride);
    });

    test.each([
      { name: 'a step of 34 cm', obstacle: block({ x: [0, 9], y: [0, 0.34] }), isCrushed: false },
      { name: 'a step of 36 cm', obstacle: block({ x: [0, 9], y: [0, 0.36] }), isCrushed: true },
      { name: 'a slope of 49°', obstacle: hillside(0, 49), isCrushed: false },
      { name: 'a slope of 51°', obstacle: hillside(0, 51), isCrushed: true },
    ])('a push goes only where a walk could: $name', ({ obstacle, isCrushed }) => {
      const stage = createStage([floor(), obstacle]);
      const pusher = stage.addSolid(block({ x: [-3, -1.31], y: [-1, 9] }));
      const victim = stage.enter({ x: -1 });
      stage.run(75, (tick) => pusher.moveTo({ x: tick / 30 }));
      expect(victim.trail.some(({ crushed }) => crushed)).toBe(isCrushed);
      expect(victim.x > 1).toBe(!isCrushed);
    });

    test('one who is toppling off a fence is pushed back over it', () => {
      const stage = createStage([floor(), barrier(0, [0, 1]), floor({ y: 2.5 })]);
      const pusher = stage.addSolid(block({ x: [0.308, 1], y: [1.3, 2.4] }));
      const toppler = stage.spawn({ x: 0.005, y: 0.655 });
      stage.run(2);
      stage.run(20, (tick) => pusher.moveTo({ x: -tick / 10 }));
      expect(toppler.trail.some(({ crushed }) => crushed)).toBe(false);
      expect(toppler.x).toBeLessThan(-1);
    });

    test('a long gate that shuts on a wall crushes one who is between them, and does not fling', () => {
      const stage = createStage([floor(), barrier(-0.1)]);
      const gate = stage.addSolid(block({ x: [-0.05, 0.05], y: [0.01, 2.5], z: [0, 8] }), { yaw: 1 });
      const victim = stage.enter({ x: 0.5, z: 2 });
      stage.run(60, (tick) => gate.moveTo({ yaw: 1 - tick / 60 }));
      expect(victim.crushed).toBe(true);
      expect(victim.most('moved')).toBeLessThan(0.3);
    });

    /** Three in a row along x, all but touching, and then a crate that is added 20 cm into the first. */
    function dropCrateOnQueue(stage) {
      const queue = [0, 1, 2].map((place) => stage.spawn({ x: place * 0.605 }));
      stage.settle();
      const crate = stage.addSolid(block({ x: [-2, -0.1], y: [0, 2], z: [-2, 2] }));
      stage.run(5);
      return { queue, crate };
    }

    test('one that is added inside a queue shoves the whole queue along', () => {
      const { queue } = dropCrateOnQueue(createStage([floor()]));
      for (const [place, actor] of queue.entries()) {
        expect(actor.trail[0].x).toBeNear(0.2 + place * 0.6, 0.02);
        expect(actor.trail.some(({ crushed }) => crushed)).toBe(false);
      }
    });

    test('where the queue has no room, the first is crushed and still, and nobody is pushed into another', () => {
      const lane = [screen([-3, 0.301], [3, 0.301]), screen([-3, -0.301], [3, -0.301]), screen([1.52, -1], [1.52, 1])];
      const stage = createStage([floor(), ...lane]);
      const { queue, crate } = dropCrateOnQueue(stage);
      expect(queue.map(({ crushed }) => crushed)).toEqual([true, false, false]);
      for (const actor of queue) expect(actor.most('moved', 3)).toBe(0);
      stage.remove(crate);
      stage.run(1);
      expect(queue[0].crushed).toBe(false);
    });
  });
});
