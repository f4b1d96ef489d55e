import { loadMesh } from '../../levels/formats/index.js';
import { createLevel } from '../index.js';
import { serve } from './job.js';
import { createFileStage } from './stage.js';

export interface LoadRequest {
  files: File[];
  scale: number;
  up: 'y' | 'z';
}

/** The share of the progress bar that reading takes. Indexing takes the rest. */
const READING = 0.7;

serve(async ({ files, ...options }: LoadRequest, report) => {
  const mesh = await loadMesh(files, { ...options, onProgress: (done) => report(READING * done) });
  return createFileStage(files.map(({ name }) => name).join(', '), createLevel(mesh));
});
