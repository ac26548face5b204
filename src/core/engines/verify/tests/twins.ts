import { memoize } from '../../../memoize';
import type { Project } from '../../../project/project';
import { testFilesOf } from '../../../tests/projectTags';
import type { SourceFile } from '../../../text/sourceFile';
import type { TestVersion } from './versions';

/** Many unrelated tests say `assert result == 1`. A check with a long text is more telling. */
const SHORTEST_TELLING_TEXT = 16;

/** The path of another test file that makes every check of a deleted test. */
export function twinOf({ file, checks }: TestVersion, project: Project): string | undefined {
  const texts = checks.flatMap(({ code }) => code.match(/"[^"]*"/g) ?? []);
  if (texts.every(({ length }) => length < SHORTEST_TELLING_TEXT)) return undefined;
  const wanted = checks.map((check) => withoutSpaces(file.slice(check)));
  return testFilesOf(project).find(
    (other) => other.path !== file.path && wanted.every((check) => squeezed(other).includes(check)),
  )?.path;
}

const squeezed = memoize(({ text }: SourceFile) => withoutSpaces(text));

function withoutSpaces(text: string): string {
  return text.replace(/\s/g, '');
}
