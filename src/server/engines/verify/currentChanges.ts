import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { remember } from '../../../core/memoize';
import { messageOf } from '../../../core/text/wording';
import type { Refusable } from '../../protocol';
import type { Session } from '../../session';
import type { CurrentChange } from '../../worker/jobs';
import { runJob } from '../../worker/run';

/** How long edits gather before the view is asked to refresh. */
const GATHER_MS = 500;

/**
 * The verification of each project's working tree. One is made only when the view asks, so a hidden
 * view costs nothing, and it always runs to its end, so a stream of edits cannot starve it.
 */
export class CurrentChanges {
  onOutdated: (() => void) | undefined;
  #base = '';
  #latest = new WeakMap<Session, Promise<Refusable<CurrentChange>>>();

  of(session: Session): Promise<Refusable<CurrentChange>> {
    return remember(this.#latest, session, () => {
      const change = this.#verify(session);
      void this.#forgetWhenOutdated(session, change);
      return change;
    });
  }

  startAt(base: string): void {
    this.#base = base;
    this.#latest = new WeakMap();
    this.onOutdated?.();
  }

  async #verify(session: Session): Promise<Refusable<CurrentChange>> {
    const { root, isTrusted } = session;
    const unsaved = session.unsavedTexts();
    // This also starts to watch HEAD. The job says so itself if there is no repository.
    session.project.host.repository().catch(() => undefined);
    try {
      const result = await runJob({
        name: 'verify',
        argument: this.#base,
        root,
        isTrusted,
        unsaved,
      });
      return result ? { result } : { refusal: 'it stopped before it had a result' };
    } catch (error) {
      return { refusal: messageOf(error) };
    }
  }

  async #forgetWhenOutdated(session: Session, change: Promise<unknown>): Promise<void> {
    await Promise.all([change, once(session.nextChange, 'abort')]);
    await setTimeout(GATHER_MS, undefined, { ref: false });
    if (this.#latest.get(session) !== change) return;
    this.#latest.delete(session);
    this.onOutdated?.();
  }
}
