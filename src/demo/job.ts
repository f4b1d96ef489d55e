/** What a job's worker posts: any amount of progress, from 0 to 1, and then its result or an error's message. */
export type Reply<Result> = { progress: number } | { result: Result } | { error: string };

/** Runs one kind of job off the page's thread. A new job ends the one before it, whose promise never settles. */
export class Job<Request, Result> {
  private worker?: Worker;

  constructor(private readonly createWorker: () => Worker) {}

  run(request: Request, onProgress?: (done: number) => void): Promise<Result> {
    this.cancel();
    const worker = this.createWorker();
    this.worker = worker;
    return new Promise<Result>((resolve, reject) => {
      worker.onerror = ({ message }) => reject(new Error(message ?? 'The worker did not start.'));
      worker.onmessage = ({ data }: MessageEvent<Reply<Result>>) => {
        if ('progress' in data) onProgress?.(data.progress);
        else if ('result' in data) resolve(data.result);
        else reject(new Error(data.error));
      };
      worker.postMessage(request);
    }).finally(() => worker.terminate());
  }

  cancel(): void {
    this.worker?.terminate();
  }
}

/** The worker's side of a job. */
export function serve<Request, Result>(
  work: (request: Request, report: (done: number) => void) => Promise<Result> | Result,
): void {
  const reply = (message: Reply<Result>): void => self.postMessage(message);
  self.onmessage = async ({ data }: MessageEvent<Request>) => {
    try {
      reply({ result: await work(data, (progress) => reply({ progress })) });
    } catch (error) {
      reply({ error: (error as Error).message });
    }
  };
}
