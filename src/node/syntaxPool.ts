import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Syntax, SyntaxMatch } from '../core/project/ports';
import { treeSitter } from './syntax';

export type SyntaxRequest = Parameters<Syntax['match']>;

interface Job {
  readonly request: SyntaxRequest;
  readonly resolve: (matches: SyntaxMatch[] | Promise<SyntaxMatch[]>) => void;
}

/** In queued characters. Below this, a thread takes longer to start than it saves. */
const WORTH_A_THREAD = 1_000_000;
/** Keeps the worker busy while this thread parses a large file. */
const JOBS_AHEAD = 8;

/** Parses on this thread and, when much is waiting, on a second one that ends with the queue. */
export function syntaxPool(wasmFolder: string, workerScript: string): Syntax {
  const local = treeSitter(wasmFolder);
  const waiting: Job[] = [];
  let isRunning = false;

  async function run(): Promise<void> {
    await setImmediate();
    const backlog = waiting.reduce((total, { request: [, , text] }) => total + text.length, 0);
    const helper =
      backlog > WORTH_A_THREAD && availableParallelism() > 1
        ? new Helper(workerScript, wasmFolder, local)
        : undefined;
    for (let job = waiting.shift(); job; job = waiting.shift()) {
      helper?.takeFrom(waiting);
      const matches = local.match(...job.request);
      job.resolve(matches);
      await Promise.allSettled([matches, setImmediate()]);
    }
    helper?.retire();
    isRunning = false;
  }

  return {
    match: (...request) =>
      new Promise((resolve) => {
        waiting.push({ request, resolve });
        if (!isRunning) void run();
        isRunning = true;
      }),
  };
}

class Helper {
  readonly #worker: Worker;
  readonly #jobs: Job[] = [];
  #isRetired = false;

  constructor(script: string, wasmFolder: string, fallback: Syntax) {
    this.#worker = new Worker(script, { workerData: wasmFolder });
    this.#worker.on('message', (json: string) => {
      this.#jobs.shift()?.resolve(JSON.parse(json) as SyntaxMatch[]);
      if (this.#isRetired) this.retire();
    });
    this.#worker.on('error', () => {
      this.#isRetired = true;
      for (const { request, resolve } of this.#jobs.splice(0)) resolve(fallback.match(...request));
    });
  }

  takeFrom(waiting: Job[]): void {
    for (const job of this.#isRetired ? [] : waiting.splice(0, JOBS_AHEAD - this.#jobs.length)) {
      this.#jobs.push(job);
      this.#worker.postMessage(job.request);
    }
  }

  retire(): void {
    this.#isRetired = true;
    if (this.#jobs.length === 0) void this.#worker.terminate();
  }
}
