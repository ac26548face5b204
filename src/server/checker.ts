import { setTimeout } from 'node:timers/promises';
import type { Connection } from 'vscode-languageserver';
import { groupBy } from '../core/collections';
import { filesOf, prdFilesOf } from '../core/engines/prd';
import { hasFoundations } from '../core/engines/ranking';
import { triageReviewsOf } from '../core/engines/triage';
import type { Counts } from '../core/findings/engine';
import type { Finding } from '../core/findings/finding';
import { combine, type CheckResult } from '../core/service/check';
import { previewCheck } from '../core/service/preview';
import { hasSpecs, summarize } from '../core/service/report';
import { messageOf } from '../core/text/wording';
import { Diagnostics } from './features/diagnostics';
import { statusNotification, type BusyStatus, type SettledStatus, type ViewName } from './protocol';
import type { Session } from './session';

/** How long changes gather before a check. It is not restarted, so a stream of them cannot starve it. */
const GATHER_MS = 120;
/** A branch switch arrives as file events and a move of HEAD. A check between the two would be wrong. */
const [SETTLE_MS, LONGEST_SETTLING_MS] = [700, 5000];
const SLOW_MS = 500;

/** Checks the projects after they change, one run at a time, and publishes what is new. */
export class Checker {
  readonly #connection: Connection;
  readonly #sessions: () => readonly Session[];
  readonly #onSettled: () => void;
  readonly #diagnostics: Diagnostics;
  #isDue = false;
  #isStale = false;
  #settledAt = 0;
  #hasResult = false;
  #endPreview: (() => void) | undefined;

  /** Resolves once the first check has shown what needs only text, or has failed. */
  readonly previewed = new Promise<void>((resolve) => (this.#endPreview = resolve));

  constructor(connection: Connection, sessions: () => readonly Session[], onSettled: () => void) {
    this.#connection = connection;
    this.#diagnostics = new Diagnostics(connection);
    this.#sessions = sessions;
    this.#onSettled = onSettled;
  }

  schedule(isBulkChange = false): void {
    this.#isStale = true;
    if (isBulkChange) this.#settledAt = performance.now() + SETTLE_MS;
    if (this.#isDue) return;
    this.#isDue = true;
    void this.#run();
  }

  async #run(): Promise<void> {
    const latest = performance.now() + LONGEST_SETTLING_MS;
    do await setTimeout(GATHER_MS);
    while (performance.now() < Math.min(this.#settledAt, latest));
    try {
      await this.#sendBusy();
      await this.#check();
    } catch (error) {
      this.#endPreview?.();
      const summary = `Checking failed: ${messageOf(error)}`;
      this.#connection.console.error(summary);
      const status = { ...statusOf([], combine([])), hasSpecs: true, errors: 1, summary };
      await this.#connection.sendNotification(statusNotification, status);
    } finally {
      this.#isDue = false;
      if (this.#isStale) this.schedule();
    }
  }

  async #check(): Promise<void> {
    const started = performance.now();
    const sessions = this.#sessions();
    this.#isStale = false;
    if (!this.#hasResult) await this.#preview(sessions);
    // The next run previews the new text. A whole check now would hold that up until history is read.
    if (this.#isOvertaken()) return;
    this.#endPreview?.();
    const checks = sessions.map(async (session) => {
      const result = await session.check();
      return result ? [{ session, result }] : [];
    });
    const results = (await Promise.all(checks)).flat();
    // Ranges in these results may no longer fit the text, and the next run is already due.
    if (this.#isOvertaken()) return;

    this.#hasResult = true;
    await this.#diagnostics.publish(results);
    const status = statusOf(sessions, combine(results.map(({ result }) => result)));
    await this.#connection.sendNotification(statusNotification, status);
    this.#onSettled();

    const elapsed = Math.round(performance.now() - started);
    if (elapsed < SLOW_MS) return;
    this.#connection.console.info(`${status.summary} (${elapsed} ms)`);
    for (const session of sessions) session.saveCache();
  }

  /** Reading history takes a while on a first visit, so what needs only text is shown before it. */
  async #preview(sessions: readonly Session[]): Promise<void> {
    const previews = new Map<Session, readonly Finding[]>();
    for (const session of sessions)
      for await (const findings of previewCheck(session.project, session.openPaths())) {
        if (this.#isOvertaken()) return;
        if (previews.size === 0) await this.#sendBusy('files');
        previews.set(session, findings);
        await this.#diagnostics.publish(
          [...previews].map(([session, findings]) => ({ session, result: { findings } })),
        );
      }
    if (previews.size > 0) await this.#sendBusy('history');
  }

  #sendBusy(reading?: BusyStatus['reading']): Promise<void> {
    return this.#connection.sendNotification(statusNotification, { isBusy: true, reading });
  }

  /** A method, because the compiler takes a field to be unchanged after an `await`. */
  #isOvertaken(): boolean {
    return this.#isStale;
  }
}

function statusOf(sessions: readonly Session[], result: CheckResult): SettledStatus {
  const bySeverity = groupBy(result.findings, ({ severity }) => severity);
  return {
    isBusy: false,
    hasSpecs: hasSpecs(result.checked),
    views: viewsInUse(sessions, result.checked),
    prds: sessions.flatMap((session) =>
      prdFilesOf(session.project)
        .flatMap(filesOf)
        .map(({ path }) => session.uriOf(path)),
    ),
    triage: sessions.flatMap((session) =>
      triageReviewsOf(session.project).flatMap(({ context }) =>
        context.files.map(({ path }) => session.uriOf(path)),
      ),
    ),
    errors: bySeverity.get('error')?.length ?? 0,
    warnings: bySeverity.get('warning')?.length ?? 0,
    summary: summarize(result),
  };
}

function viewsInUse(sessions: readonly Session[], checked: Counts): ViewName[] {
  const has = (...kinds: string[]): boolean => kinds.some((kind) => (checked[kind] ?? 0) > 0);
  const uses: [ViewName, boolean][] = [
    ['tasks', has('tasks')],
    ['ranking', sessions.some(({ project }) => hasFoundations(project))],
    ['audit', has('adr', 'obpi')],
    ['reviews', has('prd', 'triage')],
    ['change', hasSpecs(checked) && sessions.some(({ isTrusted }) => isTrusted)],
  ];
  return uses.flatMap(([view, isUsed]) => (isUsed ? [view] : []));
}
