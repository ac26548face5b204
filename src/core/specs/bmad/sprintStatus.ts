import { isMap, isScalar, parseDocument } from 'yaml';
import { withoutEmoji } from '../../markdown/marks';
import { plainText } from '../../markdown/plainText';
import { withPlainCharacters } from '../../markdown/readable';
import { fileFacts } from '../../project/facts';
import type { Location } from '../../text/position';
import { SourceFile, type Line } from '../../text/sourceFile';
import type { Status } from '../taskLists/model';

interface Entry {
  readonly key: string;
  readonly value: string;
  readonly line: Line;
}

const SECTION = 'development_status';
const ENTRY = /^\s+["']?([\w.-]+)["']? ?:[^\w#]{0,20}([A-Za-z][\w -]*)/;

/** The entries under `development_status`. The key of a story is the stem of its file. */
export const sprintStatusesIn = fileFacts('sprint statuses', (file) => {
  const plain = new SourceFile(file.path, withPlainCharacters(file.text));
  return (entriesAsYaml(plain) ?? entriesByLine(plain)).map(({ key, value, line }) => ({
    key,
    ...statusAt(value, file.locate(line)),
  }));
});

/** An entry is a status, or a map that has one. Undefined unless the file is valid. */
function entriesAsYaml(file: SourceFile): Entry[] | undefined {
  const document = parseDocument(file.text, { schema: 'failsafe', uniqueKeys: false });
  const section = document.errors.length === 0 && document.get(SECTION);
  if (!isMap(section)) return undefined;
  return section.items.flatMap(({ key, value }) => {
    const status = isMap(value) ? value.get('status', true) : value;
    if (!isScalar(key) || !isScalar(status) || !status.value) return [];
    return {
      key: key.toString(),
      value: status.toString(),
      line: file.lineAt(key.range?.[0] ?? 0),
    };
  });
}

/** Agents edit this file by hand, and often leave it invalid as YAML. */
function entriesByLine(file: SourceFile): Entry[] {
  let isInside = false;
  return file.lines().flatMap((line) => {
    if (/^[^\s#]/.test(line.text)) isInside = line.text.startsWith(SECTION);
    const [, key, value = ''] = (isInside ? ENTRY.exec(line.text) : undefined) ?? [];
    return key === undefined ? [] : { key, value, line };
  });
}

export function statusAt(written: string, location: Location): Status {
  const value = withoutEmoji(plainText(written)).toLowerCase();
  return { value, isDone: /^(?:done|completed?)\b/.test(value), location };
}
