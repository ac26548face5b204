/** `specwarden-disable-line RULE -- reason` in a comment, and the same for the next line or the file. */

import { unique } from '../collections';
import { lineCommentOf } from '../languages';
import { blocksOf } from '../markdown/blocks';
import { frontMatterOf } from '../markdown/frontMatter';
import { findAll, subPassage, wholeOf } from '../markdown/prose';
import { memoize, reusingFilter } from '../memoize';
import { isMarkdown } from '../project/documents';
import { fileFacts } from '../project/facts';
import type { Host } from '../project/ports';
import { deleteLines, replace, type TextEdit } from '../text/edit';
import { encloses, type Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { didYouMean } from './didYouMean';
import type { Finding, Fix } from './finding';
import { reportAt, type Rule } from './rule';

const MARK = 'specwarden-disable';
const ANYWHERE = new RegExp(MARK, 'i');
const BODY = String.raw`\s*${MARK}(?:-([a-z-]{1,20}))?\b[\s:]{0,9}((?:[a-z]{1,20}/[\w-]{1,60}\b[\s,]{0,9}){0,50})`;
const IN_HTML_COMMENT = new RegExp(String.raw`<!--${BODY}([^]{0,1000}?)-->`, 'gi');
/** After a quote on its line, it is more likely part of a string. */
const IN_LINE_COMMENT = new RegExp(
  String.raw`(?<!["'\`])(?:#|//|/\*)${BODY.replaceAll('\\s', ' ')}(.*)`,
  'gi',
);

export interface Suppression extends Span {
  readonly file: SourceFile;
  /** A line counts from 0. Undefined when the comment does not say where it applies. */
  readonly scope: number | 'file' | undefined;
  readonly rules: readonly (Span & { readonly id: string })[];
  readonly hasReason: boolean;
}

const mayHoldSuppressions = fileFacts('suppression marks', ({ text }) => ANYWHERE.test(text));
const filterMarked = reusingFilter<SourceFile>();

/** A file may be listed more than once. */
export function suppressionsIn(files: readonly SourceFile[], host: Host): Suppression[] {
  const marked = filterMarked(host, files, (file) => mayHoldSuppressions(file, host));
  return unique(marked).flatMap(readSuppressions);
}

const readSuppressions = memoize((file: SourceFile): Suppression[] => {
  const whole = wholeOf(file);
  const hits = isMarkdown(file.path)
    ? [
        ...findAll(subPassage(whole, { start: 0, end: frontMatterOf(file).end }), IN_LINE_COMMENT),
        ...findAll(whole, IN_HTML_COMMENT).filter((hit) => !isExample(file, hit)),
      ]
    : findAll(whole, IN_LINE_COMMENT).filter((hit) => !isInLongString(file, hit));
  return hits.map(({ start, end, match: [text, where = '', list = '', reason = ''] }) => {
    const from = start + text.indexOf(list);
    const rules = findAll({ start: from, end: from + list.length, text: list }, /[^\s,]+/g).map(
      (hit) => ({ start: hit.start, end: hit.end, id: hit.match[0].toLowerCase() }),
    );
    const scope = {
      line: file.lineAt(start).index,
      'next-line': nextWrittenLine(file, end),
      file: 'file' as const,
    }[where.toLowerCase()];
    return { start, end, file, scope, rules, hasReason: /[\p{L}\p{N}]/u.test(reason) };
  });
});

function isExample(file: SourceFile, span: Span): boolean {
  const before = file.slice({ start: file.lineAt(span.start).start, end: span.start });
  return (
    before.split('`').length % 2 === 0 ||
    blocksOf(file).some((block) => block.kind === 'code' && encloses(block, span))
  );
}

function isInLongString({ text }: SourceFile, { start }: Span): boolean {
  return ['"""', "'''"].some((quotes) => text.slice(0, start).split(quotes).length % 2 === 0);
}

/** A formatter puts a blank line after a comment, and several may stand above one line. */
function nextWrittenLine(file: SourceFile, offset: number): number {
  let index = file.lineAt(offset).index + 1;
  const isSkipped = (text: string): boolean =>
    /^[\s>]*$/.test(text) || new RegExp(`^\\W*${MARK}-next-line`, 'i').test(text);
  while (index < file.lines().length && isSkipped(file.line(index).text)) index++;
  return index;
}

export function suppresses(
  { file, scope, rules, hasReason }: Suppression,
  { rule, location }: Finding,
): boolean {
  const { start, end } = location.range;
  const isHere =
    location.path === file.path &&
    (typeof scope === 'number' ? start.line <= scope && scope <= end.line : scope === 'file');
  return isHere && hasReason && rules.some(({ id }) => id === rule);
}

/** Each fix asks for the reason. A file whose format has no comments gets no fix. */
export function suppressionFixes(file: SourceFile, { rule, location }: Finding): Fix[] {
  const line = file.line(location.range.start.line);
  const bodyStart = frontMatterOf(file).end;
  const marker = lineCommentOf(file.path);
  const isHtml = isMarkdown(file.path);
  if (!isHtml && marker === undefined) return [];

  const fix = (scope: string, offset: number, lead: string, suffix: string): Fix => ({
    title: `Suppress ${rule} ${scope === 'line' ? 'on this line' : 'in this file'}…`,
    ask: {
      prompt: `Why does ${rule} not apply here?`,
      position: file.positionAt(offset),
      prefix: `${lead} ${MARK}-${scope} ${rule} -- `,
      suffix,
    },
  });
  // In a table the comment goes inside the last cell, so that the row keeps its columns.
  const lineEnd =
    line.start + (isHtml ? line.text.trimEnd().replace(/\|$/, '') : line.text).trimEnd().length;
  const onLine =
    isHtml && line.start >= bodyStart
      ? fix('line', lineEnd, ' <!--', ' -->')
      : fix('line', lineEnd, `  ${marker ?? '#'}`, '');
  const gap = file.text.endsWith('\n') ? '\n' : '\n\n';
  const inFile = isHtml
    ? fix('file', file.text.length, `${gap}<!--`, ' -->\n')
    : fix('file', file.text.length, `${gap}${marker}`, '\n');
  return [onLine, inFile];
}

interface SuppressionUsage {
  readonly suppressions: readonly Suppression[];
  readonly suppressed: readonly Finding[];
  readonly suppressibleRules: readonly string[];
  /** False for a rule that is off, or whose findings may be incomplete. */
  readonly hasRunInFull: (rule: string) => boolean;
}

const invalid: Rule<SuppressionUsage> = {
  id: 'suppression/invalid',
  severity: 'warning',
  summary: 'A suppression has no scope or no reason, or names no rule that can be suppressed.',
  advice:
    'Write "specwarden-disable-line RULE -- reason". Without a known rule and a reason, it suppresses nothing.',
  *check({ suppressions, suppressibleRules }) {
    for (const suppression of suppressions) {
      const { file, scope, rules, hasReason } = suppression;
      if (scope === undefined)
        yield reportAt(
          file,
          suppression,
          `This suppression does nothing. Write ${MARK}-line, -next-line or -file.`,
        );
      else if (rules.length === 0)
        yield reportAt(file, suppression, 'This suppression names no rule, so it does nothing.');
      else if (!hasReason)
        yield reportAt(
          file,
          suppression,
          'This suppression gives no reason, so it does nothing. Add "-- " and why.',
        );
      for (const rule of rules.filter(({ id }) => !suppressibleRules.includes(id))) {
        const { hint, fix } = didYouMean(file, rule, suppressibleRules);
        yield reportAt(file, rule, `${rule.id} is no rule that can be suppressed.${hint}`, { fix });
      }
    }
  },
};

const unused: Rule<SuppressionUsage> = {
  id: 'suppression/unused',
  severity: 'warning',
  summary: 'A suppression has nothing to suppress.',
  advice: 'Delete it, so that it cannot hide the next finding in that place.',
  *check({ suppressions, suppressed, suppressibleRules, hasRunInFull }) {
    for (const suppression of suppressions.filter(
      ({ hasReason, scope }) => hasReason && scope !== undefined,
    )) {
      const { file, rules } = suppression;
      const hidden = suppressed.filter((finding) => suppresses(suppression, finding));
      const unneeded = rules.filter(
        ({ id }) =>
          suppressibleRules.includes(id) &&
          hasRunInFull(id) &&
          !hidden.some(({ rule }) => rule === id),
      );
      const fix =
        unneeded.length === rules.length
          ? { title: 'Delete the suppression', edits: [removal(suppression)] }
          : undefined;
      for (const rule of unneeded)
        yield reportAt(file, rule, `Nothing here breaks ${rule.id}. Take it out.`, { fix });
    }
  },
};

function removal({ file, start, end }: Suppression): TextEdit {
  const before = file.slice({ start: file.lineAt(start).start, end: start });
  const isAlone =
    before.trim() === '' && file.slice({ start: end, end: file.lineAt(end).end }).trim() === '';
  return isAlone
    ? deleteLines(file, { start, end })
    : replace(file, { start: start - (before.length - before.trimEnd().length), end }, '');
}

export const suppressionRules = [invalid, unused];
