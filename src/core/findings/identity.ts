import { groupBy } from '../collections';
import { memoize, remember } from '../memoize';
import { isMarkdown } from '../project/documents';
import type { Project } from '../project/project';
import { fingerprint } from '../text/fingerprint';
import { emptyFile, type SourceFile } from '../text/sourceFile';
import type { Finding } from './finding';

/** What a message quotes or names. Its other words may change from one release to the next. */
const SUBJECTS = /"[^"]*"|#\d+|\b[A-Z]{1,4}-\d[\w.-]*\w/g;

const INCIDENTAL = /\[[ xX]\]|<!--.{0,1000}?-->/g;
const LEAD_WORDS = 6;
const LONGEST_PARAGRAPH = 50;

/**
 * Identifies a finding among those of its rule in its file, even after its line has moved. Baselines
 * store this, so how it is worked out must never change.
 */
export function identityOf(project: Project, { location, message, subject }: Finding): string {
  if (subject !== undefined) return fingerprint(subject);
  const file = project.file(location.path);
  const { start, end } = location.range;
  const place = file && [
    file.slice({ start: file.offsetAt(start), end: file.offsetAt(end) }).replace(INCIDENTAL, ''),
    ...(isMarkdown(file.path) ? [headingAbove(file, start.line), leadOf(file, start.line)] : []),
  ];
  const named = message.replace(/ Did you mean .*?\?/, '').match(SUBJECTS) ?? [];
  return fingerprint([...(place ?? []), ...named].join('\0').replace(/\s/g, ''));
}

function headingAbove(file: SourceFile, line: number): string {
  for (let index = line - 1; index >= 0; index--)
    if (/^#{2,}\s/.test(file.line(index).text))
      return file.line(index).text.replace(INCIDENTAL, '');
  return '';
}

/** A row's first cell, or a paragraph's first words. The rest of either may change or be wrapped. */
function leadOf(file: SourceFile, line: number): string {
  const textOf = (index: number): string => file.line(index).text.replace(INCIDENTAL, '').trim();
  const opens = (index: number): boolean => /^(?:$|[|#]|[-*+] |\d+[.)] )/.test(textOf(index));
  let first = line;
  while (line - first < LONGEST_PARAGRAPH && !opens(first) && !/^(?:$|#)/.test(textOf(first - 1)))
    first--;
  const opening = opens(first + 1) ? textOf(first) : `${textOf(first)} ${textOf(first + 1)}`;
  return /^\|[^|]*/.exec(opening)?.[0] ?? opening.split(/\s+/, LEAD_WORDS).join(' ');
}

export interface KnownFinding {
  readonly rule: string;
  readonly file: string;
  readonly id: string;
}

export function asKnown(project: Project, finding: Finding): KnownFinding {
  return { rule: finding.rule, file: finding.location.path, id: identityOf(project, finding) };
}

const keyOf = memoize(({ rule, file, id }: KnownFinding): string => `${rule} ${id} ${file}`);
/** By finding, and then by the version of its file. */
const keysOf = memoize<Finding, WeakMap<SourceFile, string>>(() => new WeakMap());

/** The findings that are not among the known. Each known finding cancels at most one. */
export function withoutKnown(
  project: Project,
  findings: readonly Finding[],
  known: readonly KnownFinding[],
): Finding[] {
  if (known.length === 0) return [...findings];
  const left = groupBy(known, keyOf);
  return findings.filter((finding) => {
    const { path } = finding.location;
    const file = project.file(path) ?? emptyFile(path);
    const key = remember(keysOf(finding), file, () => keyOf(asKnown(project, finding)));
    return !left.get(key)?.pop();
  });
}
