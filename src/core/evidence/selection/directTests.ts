/** The tests that a change touches, or that name what it touches. */

import { groupBy } from '../../collections';
import type { Project } from '../../project/project';
import type { TestCase } from '../../tests/model';
import { listTests } from '../../tests/projectTests';
import type { SourceFile } from '../../text/sourceFile';
import type { CodeFile } from './codeIndex';
import type { Edit } from './edits';
import type { DirectTest } from './model';
import { stepsOf } from './reasons';
import type { Spread } from './spread';
import { hasWord, identifiersIn } from './words';

/** A word that stands for edited code in a test file. */
interface Mention {
  readonly file: CodeFile;
  readonly word: string;
  readonly edit: Edit;
}

/** A test calls these by the name of their type. */
const CONSTRUCTOR = /^(?:constructor|__init__|__new__|__post_init__)$/;

/** `earlierText` is given for the files that changed. It is empty for a new one. */
export async function directTests(
  project: Project,
  selected: ReadonlySet<CodeFile>,
  edits: readonly Edit[],
  spread: Spread,
  earlierText: ReadonlyMap<string, string>,
): Promise<DirectTest[]> {
  const mentions = [...ofNames(spread), ...ofMembers(edits, selected)].filter(
    ({ file, word }) =>
      selected.has(file) && file.statements.some(({ words }) => hasWord(words, word)),
  );
  const mentionsByPath = groupBy(mentions, ({ file }) => file.path);
  const selectedPaths = new Set([...selected].map(({ path }) => path));
  const { tests } = await listTests(
    project,
    (path) => mentionsByPath.has(path) || (selectedPaths.has(path) && earlierText.has(path)),
  );

  const whyOf = (file: SourceFile, test: TestCase): string | undefined => {
    const code = file.slice(test.span);
    if (earlierText.get(file.path)?.includes(code) === false) return 'is new or changed';
    const words = new Set(identifiersIn(file.slice({ ...test.span, start: test.nameSpan.end })));
    const mention = mentionsByPath.get(file.path)?.find(({ word }) => words.has(word));
    return mention && `uses ${mention.edit.label}`;
  };
  return tests.flatMap(({ file, test }) => {
    const why = whyOf(file, test);
    const line = file.lineAt(test.nameSpan.start).index + 1;
    return why === undefined ? [] : { path: file.path, names: test.names, line, why };
  });
}

/** The names that lead straight to an edit, through imports alone. */
function ofNames({ trails }: Spread): Mention[] {
  return trails.flatMap((trail) => {
    const { impact, edit } = trail;
    if (impact.on !== 'name' || edit.label === edit.path || isOfMember(edit)) return [];
    const isStraight = stepsOf(trail).every((step) => step.impact.on === 'name' || !step.previous);
    return isStraight ? { file: impact.file, word: impact.name, edit } : [];
  });
}

function ofMembers(edits: readonly Edit[], selected: ReadonlySet<CodeFile>): Mention[] {
  return edits
    .filter(isOfMember)
    .flatMap((edit) =>
      [...selected].map((file) => ({ file, word: edit.member?.name ?? '', edit })),
    );
}

function isOfMember({ member }: Edit): boolean {
  return member !== undefined && !CONSTRUCTOR.test(member.name);
}
