import { unique } from '../../../collections';
import { readable } from '../../../markdown/readable';
import { isMarkdown } from '../../../project/documents';
import { folderOf, resolvePath } from '../../../text/paths';
import type { PrdContext } from './context';

const DOCUMENT_NAME = /(?<![\w./-])[\w./-]{1,200}\.md\b/g;

/** A PRD may leave a topic to another document of the project, if it names that document. */
export function isInCompanion({ project, prd }: PrdContext, sign: RegExp): boolean {
  const own = prd.file.path;
  return unique(readable(prd.file).text.match(DOCUMENT_NAME) ?? [])
    .flatMap((name) => [resolvePath(folderOf(own), name), resolvePath('', name)])
    .filter((path) => path !== own && project.paths(isMarkdown).includes(path))
    .map((path) => project.file(path))
    .some((file) => file !== undefined && sign.test(readable(file).text));
}
