/** Finds where a report says that a discovery mode was used or skipped. */

import { findAll, subPassage, wordsOf, type Hit, type Passage } from '../../../markdown/prose';
import type { Span } from '../../../text/position';
import type { SourceFile } from '../../../text/sourceFile';
import { blankOut } from '../../../text/wording';
import { isUnder, layoutOf, withoutMarkup, type TextLine } from './layout';
import { HEADINGS, normalized } from './vocabulary';

export const USUAL_MODES = ['user-assigned', 'artifact-driven', 'search-based'];

export interface ModeMention extends Span {
  readonly mode: string;
  readonly state: 'used' | 'skipped' | 'unexplained';
}

const SPELLINGS = new Map([
  ['user-assigned', String.raw`user\W?assigned|assign\S{1,9} \S{1,9} l['’]utilisateur`],
  [
    'artifact-driven',
    String.raw`art[ie]facts?\W?driven|(?:pilot|guid)\S{1,9} par les art\S{1,9}facts`,
  ],
  [
    'search-based',
    String.raw`search\W?based|bas\S+ sur la recherche|^\W*batch(?:\W*milestone)?(?=\s*[:|])`,
  ],
]);

const SKIP = new RegExp(
  [
    String.raw`\b(?:skip(?:ped|s)?|omitted|unused|n/a|neither|tbd|to ?do\b(?:\W+run)?)`,
    String.raw`\b(?:not|never)\s+(?:yet|done|tried|checked|attempted|used|run|applied|applicable|needed|relevant|selected|performed|considered)`,
    String.raw`\bdid(?:\s+not|n['’]t)\s+\w+`,
    String.raw`\b(?:ignor\S+|omis\w*|saut[ée]\S*)|[ée]cart[ée]\S*`,
    String.raw`\b(?:non|pas(?:\s+[ée]t[ée])?)[\s-]+(?:utilis|appli|retenu|ex\S+cut)\S*`,
    // A bare answer, in a table or after a colon.
    String.raw`(?<=[:|]\s{0,9})(?:no|non|pending|[❌✗⏭])(?=\s*(?:$|[|,.—–-]))`,
  ].join('|'),
  'giu',
);
const USE =
  /^\W*(?:modes?\W+)?(?:(?:was|were|is)\s+)?(?:selected|used|applied|ran|run|utilis|retenu)/i;
/** What may stand between the names in a list of modes. */
const LIST_SEPARATOR =
  /^(?:\([^()]*\)|\((?![^()]*\))|[\s,/&+)]|\b(?:and|or|nor|et|ou|the|modes?|batch|\d)\b|@me)*$/i;
/** What may stand between "skipped" and the modes that follow it. */
const SKIP_TO_MODES = /^(?:[\s:(]|\(s\)|\b(?:modes?|the|both|\d)\b)*$/i;
/** Between modes and the "skipped" that follows them: a few words at most, in one sentence. */
const MODES_TO_SKIP =
  /^(?:\([^()]{0,200}\))?[^\p{L}.;]*(?:\p{L}+(?:['’-]\p{L}+)*(?!['’-]\p{L})[^\p{L}.;]+){0,5}$/u;
const FILLER_WORDS = new Set(
  'mode modes discovery was were is are been has have and or et ou the both because as since me batch milestone s we it été a ont car reason reasons todo tbd for this run used les n x xx xxx na yet'.split(
    ' ',
  ),
);

/** Modes that are listed together, and so are all used or all skipped. */
interface ModeGroup extends Span {
  readonly names: readonly (Span & { readonly mode: string })[];
}

export function modeMentions(file: SourceFile, modes: readonly string[]): ModeMention[] {
  const patterns = modes.map((mode) => ({ mode, pattern: patternFor(mode) }));
  const namesIn = (passage: Passage): ModeGroup['names'] =>
    patterns
      .flatMap(({ mode, pattern }) =>
        findAll(passage, pattern).map(({ start, end }) => ({ mode, start, end })),
      )
      .sort((a, b) => a.start - b.start);

  const statements = statementsOf(file);
  return statements.flatMap((statement, index) => {
    const clauses = clausesOf(statement, namesIn(statement));
    const next = statements[index + 1];
    const continuation =
      next && continues(statement, next) && namesIn(next).length === 0 ? next.text : '';
    return clauses.flatMap((clause) =>
      readClause(
        clause,
        groupsOf(clause, namesIn(clause)),
        clause === clauses.at(-1) ? continuation : '',
      ),
    );
  });
}

function patternFor(mode: string): RegExp {
  const spelling = SPELLINGS.get(mode.toLowerCase()) ?? wordsOf(mode).join(String.raw`\W?`);
  return new RegExp(String.raw`(?<![\p{L}\p{N}])(?:${spelling})(?![\p{L}\p{N}])`, 'giu');
}

/** Lines, and the rows of tables about modes. Placeholders such as `<reason>` are blanked. */
function statementsOf(file: SourceFile): TextLine[] {
  const { lines, grids } = layoutOf(file);
  const rows = grids
    .filter(({ columns }) => columns.some((name) => HEADINGS.modes.test(name)))
    .flatMap(({ rows, headings, columns }) =>
      rows.map((row) => ({
        ...row,
        text: withoutMarkup(row.text),
        block: row,
        headings: [...headings, 'modes', ...columns.filter((name) => name.includes('skip'))],
      })),
    );
  return [...lines, ...rows].map((line) => ({
    ...line,
    text: blankOut(line.text, /<[^<>]*>/g),
  }));
}

/** A reason may run on to the next line, stand under a heading, or be a nested item. */
function continues(line: TextLine, next: TextLine): boolean {
  if (next.block.kind === 'heading') return false;
  if (/^\W*(?:reason|raison|justification)\b/i.test(next.text)) return true;
  if (next.block === line.block) return !/^[^:]{1,25}:/.test(next.text);
  return line.block.kind === 'heading' || next.block.depth > line.block.depth;
}

/** Splits before each mode that begins a statement of its own. */
function clausesOf(line: TextLine, names: ModeGroup['names']): TextLine[] {
  if (names.length === 0) return [];
  const breaks = findAll(
    line,
    /(?:[;.·|]|(?<=\)|skipped|used|selected)\s*[,+])\s+(?:(?:and|then|the|modes?\s\d?|skipped)[\s:(]*){0,3}/gi,
  ).filter(
    ({ end }) => line.block.kind !== 'row' && names.slice(1).some(({ start }) => start === end),
  );
  const starts = [line.start, ...breaks.map(({ start }) => start + 1)];
  return starts.map((start, index) => ({
    ...line,
    ...subPassage(line, { start, end: starts[index + 1] ?? line.end }),
    // A label applies to every clause of its line: "Modes: a; b".
    headings: isAboutModes(line) ? [...line.headings, 'modes'] : line.headings,
  }));
}

function isAboutModes({ text }: TextLine): boolean {
  return /^(?:discovery )?modes?\b[^:]{0,25}:/.test(normalized(text));
}

function groupsOf(clause: Passage, names: ModeGroup['names']): ModeGroup[] {
  const groups: ModeGroup[] = [];
  for (const name of names) {
    const last = groups.at(-1);
    if (last && LIST_SEPARATOR.test(between(clause, last, name)))
      groups[groups.length - 1] = { ...last, end: name.end, names: [...last.names, name] };
    else groups.push({ start: name.start, end: name.end, names: [name] });
  }
  return groups;
}

function readClause(
  clause: TextLine,
  groups: readonly ModeGroup[],
  continuation: string,
): ModeMention[] {
  const skips = findAll(clause, SKIP);
  const isSaidUsed = (group: ModeGroup): boolean =>
    USE.test(clause.text.slice(group.end - clause.start)) && !/\bneither\b/i.test(clause.text);
  const isSkipped = (group: ModeGroup, index: number): boolean =>
    !isSaidUsed(group) &&
    ((index === 0 && clause.headings.some((heading) => heading.search(SKIP) >= 0)) ||
      skips.some((skip) => skipAppliesTo(clause, skip, group, groups)));
  const skipped = groups.filter(isSkipped);
  const isExplained = hasReason(clause, [...skips, ...skipped], continuation);

  return groups.flatMap((group, index) => {
    // Any other mention is only part of a remark: "skipped, since search-based would add nothing".
    const isUsed = isSaidUsed(group) || (index === 0 && isUnder(clause, HEADINGS.modes));
    if (!skipped.includes(group) && !isUsed) return [];
    const state = !skipped.includes(group) ? 'used' : isExplained ? 'skipped' : 'unexplained';
    return group.names.map((name) => ({ ...name, state }) as const);
  });
}

/** "Skipped" applies to the modes just before it or, if there are none, to the modes just after. */
function skipAppliesTo(
  clause: Passage,
  skip: Hit,
  group: ModeGroup,
  groups: readonly ModeGroup[],
): boolean {
  const before = groups.findLast(({ end }) => end <= skip.start);
  if (before && MODES_TO_SKIP.test(between(clause, before, skip))) return group === before;
  return group.start >= skip.end && SKIP_TO_MODES.test(between(clause, skip, group));
}

function hasReason(clause: Passage, ignoredSpans: readonly Span[], continuation: string): boolean {
  const rest = findAll(clause, /[\p{L}\p{M}]+/gu)
    .filter(({ start }) => !ignoredSpans.some((span) => span.start <= start && start < span.end))
    .map(({ match }) => match[0].toLowerCase());
  return [...rest, ...wordsOf(continuation)].some((word) => !FILLER_WORDS.has(word));
}

function between(passage: Passage, first: Span, second: Span): string {
  return subPassage(passage, { start: first.end, end: second.start }).text;
}
