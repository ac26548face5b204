import { groupBy } from '../collections';
import { isMarkdown } from '../project/documents';
import type { Project } from '../project/project';
import { fingerprint } from '../text/fingerprint';
import type { SourceFile } from '../text/sourceFile';
import type { Finding } from './finding';

/** What a message quotes or names. Its other words may change from one release to the next. */
const SUBJECTS = /"[^"]*"|#\d+|\b[A-Z]{1,4}-\d[\w.-]*\w/g;

/**
 * Tells a finding from the others of its rule in its file, wherever its line has moved. Baselines
 * store this, so how it is worked out must never change.
 */
export function identityOf(project: Project, { location, message, subject }: Finding): string {
  if (subject !== undefined) return fingerprint(subject);
  const file = project.file(location.path);
  const { line } = location.range.start;
  const parts = [
    file && isMarkdown(file.path) ? headingAbove(file, line) : '',
    file?.line(line).text.replace(/\[[ xX]\]|<!--.*?-->/g, '') ?? '',
    ...(message.replace(/ Did you mean .*?\?/, '').match(SUBJECTS) ?? []),
  ];
  return fingerprint(parts.join('\0').replace(/\s/g, ''));
}

function headingAbove(file: SourceFile, line: number): string {
  for (let index = line - 1; index >= 0; index--)
    if (/^#{2,} /.test(file.line(index).text)) return file.line(index).text;
  return '';
}

export interface Known {
  readonly rule: string;
  readonly file: string;
  readonly id: string;
}

export function asKnown(project: Project, finding: Finding): Known {
  return { rule: finding.rule, file: finding.location.path, id: identityOf(project, finding) };
}

/** The findings that are not among the known. Each known one accounts for one finding, and no more. */
export function without(
  project: Project,
  findings: readonly Finding[],
  known: readonly Known[],
): Finding[] {
  const keyOf = ({ rule, file, id }: Known): string => `${rule} ${id} ${file}`;
  const left = groupBy(known, keyOf);
  return findings.filter(
    (finding) => known.length === 0 || !left.get(keyOf(asKnown(project, finding)))?.pop(),
  );
}
