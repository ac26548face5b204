import { Worker } from 'node:worker_threads';

/** Every thread is offered every job. The first to set `claim` does it. */
export interface Offer {
  readonly id: number;
  readonly claim: Int32Array;
  readonly path: string;
  readonly text: string;
  /** Of the readers to run. */
  readonly kinds: readonly string[];
}

/** `json` is a list, with the facts of each reader. */
export type Answer = readonly [id: number, json: string];

export function claimJob({ claim }: Offer): boolean {
  return Atomics.exchange(claim, 0, 1) === 0;
}

interface Listener {
  readonly onAnswer: (answer: Answer) => void;
  /** A thread has ended early, and may have taken a job with it. */
  readonly onFailure: () => void;
}

/** Work comes in waves, and a thread is slow to start again. */
const LINGER_MS = 3000;

/** A reader keeps little, so the usual 48 MB for new objects would only cost memory. */
const LIMITS = { maxYoungGenerationSizeMb: 12 };

/** The helper threads of `readerPool`. */
export class ReaderThreads {
  readonly #script: string;
  readonly #wasmFolder: string;
  readonly #listener: Listener;
  readonly #workers: Worker[] = [];
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(script: string, wasmFolder: string, listener: Listener) {
    this.#script = script;
    this.#wasmFolder = wasmFolder;
    this.#listener = listener;
  }

  get count(): number {
    return this.#workers.length;
  }

  start(offers: readonly Offer[]): void {
    const worker = new Worker(this.#script, {
      workerData: this.#wasmFolder,
      resourceLimits: LIMITS,
    });
    worker.on('message', this.#listener.onAnswer).on('error', this.#listener.onFailure);
    for (const offer of offers) worker.postMessage(offer);
    this.#workers.push(worker);
  }

  offer(offer: Offer): void {
    clearTimeout(this.#idleTimer);
    for (const worker of this.#workers) {
      worker.ref();
      worker.postMessage(offer);
    }
  }

  /** Idle threads do not keep the process alive, and soon give their memory back. */
  rest(): void {
    if (this.count === 0) return;
    for (const worker of this.#workers) worker.unref();
    this.#idleTimer = setTimeout(() => this.stop(), LINGER_MS).unref();
  }

  stop(): void {
    for (const worker of this.#workers.splice(0)) void worker.terminate();
  }
}
