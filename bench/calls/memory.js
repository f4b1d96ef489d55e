// Memory readings. They need Node's --expose-gc.
import { GCProfiler, getHeapStatistics } from 'node:v8';

/** Bytes in use on the heap and in array buffers. The second collection waits for the buffers of the first to go. */
function bytesInUse() {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Returns what `create` made, and the `bytes` that it keeps alive. */
export function weigh(create) {
  const before = bytesInUse();
  const made = create();
  return { bytes: bytesInUse() - before, made };
}

/** Calls `work` that many times. Returns the `collections`, the `garbage` per call in bytes, and each call's time. */
export function watchGarbage(calls, work) {
  const times = new Float64Array(calls);
  const profiler = new GCProfiler();
  globalThis.gc();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  for (let call = 0; call < calls; call++) {
    const start = performance.now();
    work();
    times[call] = performance.now() - start;
  }
  let bytes = getHeapStatistics().used_heap_size - before;
  const { statistics } = profiler.stop();
  for (const { beforeGC, afterGC } of statistics)
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  return { collections: statistics.length, garbage: bytes / calls, times };
}
