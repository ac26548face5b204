/** The words in a project's code, in any language. Comments are no code. */

import { languageOf } from '../../languages';
import type { Lexicon } from '../../languages/checks/checkSyntax';
import { memoize, remember, reusing } from '../../memoize';
import type { Project } from '../../project/project';
import { extensionOf } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';

const OTHER_SOURCE = new Set(
  'astro c cc cpp cs dart ex exs gd h hpp kt kts lua php rb scala sol svelte swift vue zig'.split(
    ' ',
  ),
);
/** Near enough for the languages that have no grammar here. */
const LIKE_C: Lexicon = {
  comment: /\/\/.*|\/\*[^]*?(?:\*\/|$)|<!--[^]*?(?:-->|$)/,
  string: /"[^"\n]{0,2000}"|'[^'\n]{0,2000}'/,
};
const DOCSTRING = /^[a-z]{0,2}(?:"""|''')/i;

export function isSourcePath(path: string): boolean {
  return languageOf(path) !== undefined || OTHER_SOURCE.has(extensionOf(path));
}

export function lexiconOf(path: string): Lexicon {
  return languageOf(path)?.checks.lexicon ?? LIKE_C;
}

const commentsAndStrings = memoize(
  ({ comment, string }: Lexicon) => new RegExp(`(${comment.source})|${string.source}`, 'g'),
);

/** The text with its comments and docstrings blanked out. No offset moves. */
export const codeOf = memoize(({ path, text }: SourceFile): string =>
  isSourcePath(path)
    ? text.replace(commentsAndStrings(lexiconOf(path)), (found, comment?: string) =>
        comment !== undefined || DOCSTRING.test(found) ? found.replace(/[^\n]/g, ' ') : found,
      )
    : text,
);

export const namesIn = memoize(
  (file: SourceFile): ReadonlySet<string> => new Set(codeOf(file).match(/[A-Za-z_$][\w$]*/g)),
);

export const sourceFilesOf = memoize((project: Project) => project.files(isSourcePath));

/** The source files, tests included, whose code has the name. */
export function filesNaming(project: Project, name: string): readonly SourceFile[] {
  return filesByNameOf(project).get(name) ?? [];
}

/** Typing in a task list leaves the index as it is. */
const reuseIndex = reusing<ReadonlyMap<string, SourceFile[]>>();

const filesByNameOf = memoize((project: Project) => {
  const files = sourceFilesOf(project);
  return reuseIndex(project.host, files, () => {
    const index = new Map<string, SourceFile[]>();
    for (const file of files)
      for (const name of namesIn(file)) remember(index, name, (): SourceFile[] => []).push(file);
    return index;
  });
});
