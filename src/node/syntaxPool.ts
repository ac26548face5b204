import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Syntax, SyntaxMatch } from '../core/project/ports';
import { sharingParses } from './sharedParses';
import { treeSitter, type TreeSitter } from './syntax';

type SyntaxRequest = Parameters<TreeSitter['matchAll']>;

/** Both threads are offered every job. The first to set `claim` does it. */
export interface SyntaxOffer {
  readonly id: number;
  readonly claim: Int32Array;
  readonly request: SyntaxRequest;
}

export type SyntaxAnswer = readonly [id: number, json: string];

interface Job extends SyntaxOffer {
  readonly resolve: (matches: SyntaxMatch[][] | Promise<SyntaxMatch[][]>) => void;
}

/** In waiting characters. Below this, a thread takes longer to start than it saves. */
const WORTH_A_THREAD = 400_000;
/** Work comes in waves, and a thread is slow to start again. */
const LINGER_MS = 3000;

export function takeJob({ claim }: SyntaxOffer): boolean {
  return Atomics.exchange(claim, 0, 1) === 0;
}

/**
 * Parses on this thread and, once much is waiting, on a second one too. That one gets each job at
 * once, so it keeps working while this thread is busy with other things.
 */
export function syntaxPool(wasmFolder: string, workerScript: string): Syntax {
  const local = treeSitter(wasmFolder);
  const waiting: Job[] = [];
  let helper: Helper | undefined;
  let [backlog, lastId, isRunning] = [0, 0, false];

  async function run(): Promise<void> {
    await setImmediate();
    // The helper starts with the oldest job, and this thread with the newest.
    for (let job = waiting.pop(); job; job = waiting.pop()) {
      if (!takeJob(job)) continue;
      helper?.withdraw(job);
      const matches = local.matchAll(...job.request);
      job.resolve(matches);
      await Promise.allSettled([matches, setImmediate()]);
    }
    [backlog, isRunning] = [0, false];
  }

  function add(job: Job): void {
    waiting.push(job);
    backlog += job.request[2].length;
    if (helper?.isAlive) helper.offer(job);
    else if (backlog > WORTH_A_THREAD && !helper?.hasFailed && availableParallelism() > 1) {
      helper = new Helper(workerScript, wasmFolder, local);
      for (const each of waiting) helper.offer(each);
    }
    if (!isRunning) void run();
    isRunning = true;
  }

  return sharingParses(
    (...request) =>
      new Promise((resolve) => {
        add({ id: ++lastId, claim: new Int32Array(new SharedArrayBuffer(4)), request, resolve });
      }),
  );
}

class Helper {
  isAlive = true;
  hasFailed = false;
  readonly #worker: Worker;
  readonly #offered = new Map<number, Job>();
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(script: string, wasmFolder: string, fallback: TreeSitter) {
    this.#worker = new Worker(script, { workerData: wasmFolder });
    this.#worker.on('message', ([id, json]: SyntaxAnswer) => {
      const job = this.#offered.get(id);
      job?.resolve(JSON.parse(json) as SyntaxMatch[][]);
      if (job) this.withdraw(job);
    });
    this.#worker.on('error', () => {
      [this.isAlive, this.hasFailed] = [false, true];
      for (const job of this.#offered.values()) {
        takeJob(job);
        job.resolve(fallback.matchAll(...job.request));
      }
    });
  }

  offer(job: Job): void {
    const { id, claim, request } = job;
    clearTimeout(this.#idleTimer);
    this.#offered.set(id, job);
    this.#worker.ref();
    this.#worker.postMessage({ id, claim, request } satisfies SyntaxOffer);
  }

  /** An idle helper does not keep the process alive, and soon gives its memory back. */
  withdraw({ id }: Job): void {
    if (!this.#offered.delete(id) || this.#offered.size > 0) return;
    this.#worker.unref();
    this.#idleTimer = setTimeout(() => {
      this.isAlive = false;
      void this.#worker.terminate();
    }, LINGER_MS).unref();
  }
}
