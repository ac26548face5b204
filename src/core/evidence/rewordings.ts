import { historyOf, type History, type Revision } from '../history/history';
import { memoize, remember } from '../memoize';
import type { Host } from '../project/ports';
import type { RequirementReader } from '../specs/model';
import type { SourceFile } from '../text/sourceFile';

/** One change to what a requirement says. */
export interface Rewording {
  readonly id: string;
  /** Undefined while it is not committed. */
  readonly commit?: string;
  readonly before: string;
}

/** Drops spacing, case and a closing stop. Users store fingerprints of this, so it must not change. */
export function normalizeWording(text: string): string {
  return text
    .normalize('NFC')
    .toLowerCase()
    .replace(/\s|[.;]$/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
}

const rewordingsIn = memoize<Host, WeakMap<SourceFile, Promise<Rewording[]>>>(() => new WeakMap());

/** Newest first. A requirement that is new, or only got another number, was not reworded. */
export function rewordingsOf(
  file: SourceFile,
  reader: RequirementReader,
  host: Host,
): Promise<Rewording[]> {
  return remember(rewordingsIn(host), file, async () => {
    const history = await historyOf(host);
    return history.remember(['rewordings', file], () => traceWordings(file, reader, history, host));
  });
}

async function traceWordings(
  current: SourceFile,
  reader: RequirementReader,
  history: History,
  host: Host,
): Promise<Rewording[]> {
  const wordingsOf = ({ file }: Revision): Map<string, string> =>
    new Map(reader.read(file, host).flatMap(({ id, text }) => (text === '' ? [] : [[id, text]])));
  const rewordings: Rewording[] = [];
  let later = await history.current(current);
  for (let [earlier] = await later.earlier(); earlier; [earlier] = await later.earlier()) {
    if (reader.relevantText(earlier.file) !== reader.relevantText(later.file)) {
      const wordings = wordingsOf(earlier);
      for (const [id, text] of wordingsOf(later)) {
        const before = wordings.get(id);
        if (before !== undefined && normalizeWording(before) !== normalizeWording(text))
          rewordings.push({ id, commit: later.commit?.id, before });
      }
    }
    later = earlier;
  }
  return rewordings;
}
