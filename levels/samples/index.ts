import { createBuilding } from './building.js';
import { createCourse } from './course.js';
import { createFurnishedRoom } from './furnishedRoom.js';
import type { Sample, SampleOptions } from './sample.js';
import { createChase, createCircle, createCounterflow, createDoor } from './setPieces.js';
import { createTown } from './town.js';

export * from './sample.js';
export {
  createBuilding,
  createChase,
  createCircle,
  createCounterflow,
  createCourse,
  createDoor,
  createFurnishedRoom,
  createTown,
};

/** A sample as a menu lists it. Nothing is built until `create` is called. */
export interface SampleEntry {
  /** Safe in a URL. */
  id: string;
  title: string;
  create: (options?: SampleOptions) => Sample;
}

export const SAMPLES: readonly SampleEntry[] = [
  { id: 'course', title: 'Obstacle course', create: createCourse },
  { id: 'town', title: 'Walled town', create: createTown },
  { id: 'building', title: 'Building', create: createBuilding },
  { id: 'door', title: 'Crowd: one door', create: createDoor },
  { id: 'counterflow', title: 'Crowd: counterflow', create: createCounterflow },
  { id: 'circle', title: 'Crowd: circle', create: createCircle },
  { id: 'chase', title: 'Crowd: chase', create: createChase },
  { id: 'room', title: 'Furnished room', create: createFurnishedRoom },
];
