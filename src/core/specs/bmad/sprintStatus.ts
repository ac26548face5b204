import { withoutEmoji } from '../../markdown/marks';
import { plainText } from '../../markdown/plainText';
import { fileFacts } from '../../project/facts';
import type { Location } from '../../text/position';
import type { Status } from '../taskLists/model';

/** Read by line, because agents edit this file by hand and often leave it invalid as YAML. */
const ENTRY = /^\s+["']?([\w.-]+)["']? ?: +["']?([A-Za-z][\w -]*)/;

/** The entries under `development_status`. The key of a story is the stem of its file. */
export const sprintStatusesIn = fileFacts('sprint statuses', (file) => {
  const entries: (Status & { readonly key: string })[] = [];
  let isInside = false;
  for (const line of file.lines()) {
    if (/^[^\s#]/.test(line.text)) isInside = line.text.startsWith('development_status');
    const [, key, value = ''] = (isInside ? ENTRY.exec(line.text) : undefined) ?? [];
    if (key !== undefined) entries.push({ key, ...statusAt(value, file.locate(line)) });
  }
  return entries;
});

export function statusAt(written: string, location: Location): Status {
  const value = withoutEmoji(plainText(written)).toLowerCase();
  return { value, isDone: /^(?:done|completed?)\b/.test(value), location };
}
