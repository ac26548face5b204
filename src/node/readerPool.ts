import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { remember } from '../core/memoize';
import type { CodeReader, ReadCode, Syntax } from '../core/project/ports';
import type { SourceFile } from '../core/text/sourceFile';
import { claimJob, ReaderThreads, type Offer } from './readerThreads';
import { treeSitter } from './syntax';

interface Request {
  readonly reader: CodeReader<unknown>;
  readonly resolve: (facts: unknown) => void;
}

/** All that is asked of one file at one time. */
interface Job {
  readonly file: SourceFile;
  readonly requests: readonly Request[];
  readonly offer: Offer;
}

/** In waiting characters, for each thread. Below this, one takes longer to start than it saves. */
const WORTH_A_THREAD = 400_000;
/** Each thread loads the grammars again, and so costs memory. */
const MOST_THREADS = Math.min(3, availableParallelism() - 1);

/**
 * Reads code on this thread and, once much is waiting, on others too. Those get each job at once,
 * so they keep working while this thread is busy with other things.
 */
export function readerPool(
  wasmFolder: string,
  script: string,
  mostThreads = MOST_THREADS,
): ReadCode {
  const pool = new ReaderPool(wasmFolder, script, mostThreads);
  return <Facts>(reader: CodeReader<Facts>, file: SourceFile) =>
    new Promise<unknown>((resolve) => pool.request(file, { reader, resolve })) as Promise<Facts>;
}

class ReaderPool {
  readonly #syntax: Syntax;
  readonly #threads: ReaderThreads;
  readonly #gathering = new Map<SourceFile, Request[]>();
  /** The jobs that this thread has not tried to claim, oldest first. */
  readonly #waiting: Job[] = [];
  readonly #unanswered = new Map<number, Job>();
  #mostThreads: number;
  #backlog = 0;
  #lastId = 0;
  #isWorking = false;

  constructor(wasmFolder: string, script: string, mostThreads: number) {
    this.#syntax = treeSitter(wasmFolder);
    this.#mostThreads = mostThreads;
    this.#threads = new ReaderThreads(script, wasmFolder, {
      onAnswer: ([id, json]) => this.#settle(id, JSON.parse(json) as unknown[]),
      onFailure: () => this.#carryOnAlone(),
    });
  }

  request(file: SourceFile, request: Request): void {
    remember(this.#gathering, file, () => {
      // What a reader memoizes on the copy goes when the job does.
      const copy = file.copy();
      const requests: Request[] = [];
      queueMicrotask(() => {
        this.#gathering.delete(file);
        this.#add(copy, requests);
      });
      return requests;
    }).push(request);
  }

  #add(file: SourceFile, requests: readonly Request[]): void {
    const { path, text } = file;
    const kinds = requests.map(({ reader }) => reader.kind);
    const claim = new Int32Array(new SharedArrayBuffer(4));
    const job = { file, requests, offer: { id: ++this.#lastId, claim, path, text, kinds } };
    this.#waiting.push(job);
    this.#unanswered.set(job.offer.id, job);
    this.#threads.offer(job.offer);

    this.#backlog += text.length;
    const wanted = Math.min(this.#mostThreads, Math.floor(this.#backlog / WORTH_A_THREAD));
    if (this.#threads.count < wanted) this.#threads.start(this.#waiting.map(({ offer }) => offer));
    if (!this.#isWorking) void this.#work();
  }

  /** The other threads start with the oldest job, and this one with the newest. */
  async #work(): Promise<void> {
    this.#isWorking = true;
    await setImmediate();
    for (let job = this.#waiting.pop(); job; job = this.#waiting.pop())
      if (claimJob(job.offer)) await Promise.all([this.#readHere(job), setImmediate()]);
    this.#backlog = 0;
    this.#isWorking = false;
  }

  async #readHere({ file, requests, offer }: Job): Promise<void> {
    const results = requests.map(({ reader }) => reader.read(file, this.#syntax));
    this.#settle(offer.id, results);
    await Promise.allSettled(results);
  }

  #settle(id: number, results: readonly unknown[]): void {
    const job = this.#unanswered.get(id);
    if (!job) return;
    for (const [index, { resolve }] of job.requests.entries()) resolve(results[index]);
    this.#unanswered.delete(id);
    if (this.#unanswered.size === 0) this.#threads.rest();
  }

  /** A reader that throws ends its thread. Here it throws again, and its caller gets the error. */
  #carryOnAlone(): void {
    this.#mostThreads = 0;
    this.#threads.stop();
    const jobs = [...this.#unanswered.values()];
    this.#unanswered.clear();
    this.#waiting.length = 0;
    for (const { file, requests } of jobs) this.#add(file, requests);
  }
}
