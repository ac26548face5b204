import { applyEdits, modify } from 'jsonc-parser';
import { CONFIG_FILE } from '../project/config';
import type { Project } from '../project/project';
import { replace } from '../text/edit';
import type { Fix } from './finding';

/** A fix that adds a value to a list in the configuration. There is none while that has a fault. */
export function addToSetting(
  project: Project,
  keys: readonly string[],
  value: string,
): Fix | undefined {
  if (project.config().problems.length > 0) return undefined;
  const file = project.file(CONFIG_FILE);
  const before = file?.text ?? '{}\n';
  const changes = modify(before, [...keys, -1], value, {
    isArrayInsertion: true,
    formattingOptions: { insertSpaces: !/^\t/m.test(before), tabSize: 2, eol: '\n' },
  });
  const title = `Add "${value}" to ${keys.join('.')}`;
  if (!file) return { title, create: { path: CONFIG_FILE, text: applyEdits(before, changes) } };
  const edits = changes.map(({ offset, length, content }) =>
    replace(file, { start: offset, end: offset + length }, content),
  );
  return { title, path: CONFIG_FILE, edits };
}
