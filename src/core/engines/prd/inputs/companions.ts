import { unique } from '../../../collections';
import { readable } from '../../../markdown/readable';
import { memoize } from '../../../memoize';
import { isMarkdown } from '../../../project/documents';
import { folderOf, resolvePath } from '../../../text/paths';
import type { SourceFile } from '../../../text/sourceFile';
import type { PrdContext } from './context';

const DOCUMENT_NAME = /(?<![\w./-])[\w./-]{1,200}\.md\b/g;

/** The other documents of the project that a PRD names, and to which it may leave a topic. */
export const companionsOf = memoize(({ project, prd }: PrdContext): SourceFile[] => {
  const own = prd.file.path;
  const names = readable(prd.file).text.match(DOCUMENT_NAME) ?? [];
  return unique(names.flatMap((name) => [resolvePath(folderOf(own), name), resolvePath('', name)]))
    .filter((path) => path !== own && project.paths(isMarkdown).includes(path))
    .flatMap((path) => project.file(path) ?? [])
    .map(readable);
});
