import { isProposalPath, triageReviewOf } from '../engines/triage';
import { languageOf } from '../languages';
import { isMarkdown } from '../project/documents';
import { IGNORE_FILE } from '../project/ignoreFiles';
import type { Project } from '../project/project';
import { specIndexOf } from '../specs/specIndex';
import { baseName, extensionOf } from '../text/paths';

/** What Specwarden reads a file as, such as "the ledger". Undefined if it is no input. */
export function inputKindOf(project: Project, path: string): string | undefined {
  const { ledger, insights, thresholds } = project.config().paths;
  // Two names that differ in case are one file on macOS and Windows.
  const is = (other: string): boolean => other.toLowerCase() === path.toLowerCase();
  if (is(ledger)) return 'the ledger';
  if (languageOf(path) || extensionOf(path) === 'feature') return 'source code';
  if (path.split('/').includes('.git') || baseName(path) === IGNORE_FILE)
    return "one of git's files";
  // No command's output is JSON, and nearly all configuration and data is.
  if (is(insights) || is(thresholds) || /\.jsonl?$/i.test(path)) return 'configuration or data';
  if (!isMarkdown(path) || !project.file(path)) return undefined;

  if (/^changelog\.md$/i.test(baseName(path))) return 'a changelog';
  if (isProposalPath(path) || triageReviewOf(project, path)) return 'a triage document';
  return specIndexOf(project).all.some(({ file }) => is(file.path)) ? 'a spec' : undefined;
}
