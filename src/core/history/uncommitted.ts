import { unique } from '../collections';
import { languageOf } from '../languages';
import { CONFIG_FILE } from '../project/config';
import { isMarkdown } from '../project/documents';
import { WORKING_TREE } from '../project/ports';
import type { Project } from '../project/project';
import { compareText } from '../text/order';
import { extensionOf } from '../text/paths';

const TOOL_FILE = /^(?:\.gzkit|\.specwarden|specwarden-baseline)\b|\.pyc$/;

/**
 * The files in which the working tree may behave differently from HEAD. Documents and the audit's
 * own files cannot. Of untracked files only source code counts, because test runs leave litter.
 */
export async function uncommittedWork(project: Project): Promise<string[]> {
  const { revisions } = project.host;
  const { ledger, thresholds } = project.config().paths;
  const [diffs, untracked] = await Promise.all([
    revisions.diff('HEAD', WORKING_TREE, []),
    revisions.untracked([]),
  ]);
  const changed = diffs
    .flatMap(({ path, oldPath }) => path ?? oldPath ?? [])
    .filter((path) => !isMarkdown(path) && !TOOL_FILE.test(path))
    .filter((path) => ![CONFIG_FILE, ledger, thresholds].includes(path));
  const sources = new Set(project.paths(isSourceCode));
  return unique([...changed, ...untracked.filter((path) => sources.has(path))]).sort(compareText);
}

export function isSourceCode(path: string): boolean {
  return languageOf(path) !== undefined || extensionOf(path) === 'feature';
}
