import { groupBy, unique } from '../../../collections';
import { reportAt, type Report } from '../../../findings/rule';
import { memoize } from '../../../memoize';
import { addPairNote, ADVICE, type Pair } from '../authoring/notePair';
import type { TriageContext } from '../context';
import { nameOf } from '../documents/issueRef';
import {
  advisesClosing,
  advisesMerge,
  duplicateNotesOf,
  type DuplicateNote,
} from '../documents/duplicates';
import type { IssueRow } from '../documents/issueTable';
import { isBlank } from '../documents/layout';
import {
  formatSimilarity,
  levelOf,
  sharedWords,
  TitleIndex,
  type SimilarityLevel,
} from '../similarity';
import {
  atCell,
  GRAVE,
  listNumbers,
  needsIssues,
  type GateRules,
  type TriageRule,
} from './triageRule';

/** A cap, because many similar titles make millions of pairs. More appear once these are noted. */
const MAX_UNFLAGGED_PAIRS_PER_ROW = 5;

interface NotedPair extends Pair {
  readonly notes: readonly DuplicateNote[];
}

/** Pairs each row with the earlier rows whose titles are similar. */
const pairsOf = memoize(({ report, issues, index, titleWords }: TriageContext): NotedPair[] => {
  const notesByIssue = groupBy(
    duplicateNotesOf(report).flatMap((note) =>
      unique(note.refs.map((ref) => index.find(ref))).map((issue) => ({ issue, note })),
    ),
    ({ issue }) => issue,
  );
  const notesOn = (issue: IssueRow): DuplicateNote[] =>
    (notesByIssue.get(issue) ?? []).map(({ note }) => note);
  const earlier = new TitleIndex<IssueRow>(titleWords);
  return issues.flatMap((issue) => {
    const issueNotes = new Set(notesOn(issue));
    const unflaggedCount = { duplicates: 0, related: 0 };
    const pairs: NotedPair[] = [];
    for (const match of earlier.similarTo(issue)) {
      const level = levelOf(match);
      const notes =
        issueNotes.size > 0 ? notesOn(match.other).filter((note) => issueNotes.has(note)) : [];
      const kind = level === 'RELATED' ? 'related' : 'duplicates';
      if (isFlagged({ notes }) || ++unflaggedCount[kind] <= MAX_UNFLAGGED_PAIRS_PER_ROW)
        pairs.push({ issue, other: match.other, similarity: match, level, notes });
    }
    earlier.add(issue);
    return pairs;
  });
});

function isFlagged({ notes }: Pick<NotedPair, 'notes'>): boolean {
  return notes.some(({ isRecommended }) => isRecommended);
}

function describe(
  { issue, other, similarity, level }: Pair,
  { titleWords }: TriageContext,
): string {
  const shared = sharedWords(issue.title, other.title, titleWords).join(', ');
  return `${nameOf(issue)} and ${nameOf(other)} have ${formatSimilarity(similarity)} of their title words in common (${level}: ${shared})`;
}

function unflagged(context: TriageContext, ...levels: SimilarityLevel[]): Report[] {
  return pairsOf(context)
    .filter((pair) => levels.includes(pair.level) && !isFlagged(pair))
    .map((pair) => {
      const [note] = pair.notes;
      const fault = note
        ? 'but their entry in Duplicates Detected has no recommendation'
        : 'but Duplicates Detected says nothing on what to do about them';
      return atCell(
        pair.issue,
        'title',
        `${describe(pair, context)}, ${fault}. ${ADVICE[pair.level].requiredAction}`,
        {
          related: [atCell(pair.other, 'title', `${nameOf(pair.other)}: ${pair.other.title}`)],
          fix: addPairNote(context, pair, note),
        },
      );
    });
}

const undetectedDuplicate: TriageRule = {
  id: 'triage/undetected-duplicate',
  severity: 'error',
  summary: 'Two titles are over 80% alike, and the pair is not noted with a recommendation.',
  advice: 'Add the pair to Duplicates Detected, with what should be done about it.',
  needs: needsTitles,
  check: (context) => unflagged(context, 'EXACT', 'NEAR'),
};

const duplicateAction: TriageRule = {
  id: 'triage/duplicate-action',
  severity: 'warning',
  summary:
    'Two titles are over 95% alike and neither issue is labelled status/duplicate, or over 80% alike with no advice to merge them.',
  advice:
    'Above 95%, label one issue status/duplicate, because keeping both fails the duplicates gate (G5). Above 80%, recommend merging them.',
  check: (context) =>
    pairsOf(context).flatMap((pair) => {
      const { issue, other, level, notes } = pair;
      const note = notes.find(({ isRecommended }) => isRecommended);
      if (!note || level === 'RELATED') return [];
      const isMarked = [issue, other].some((row) => context.duplicates.marked.has(row));
      const isMerged = notes.some(advisesMerge);
      if (isMarked || (level === 'NEAR' && isMerged)) return [];
      // Two repositories may each need the same change.
      const isWavedThrough =
        level === 'EXACT' &&
        !isMerged &&
        !notes.some(advisesClosing) &&
        context.index.areInOneRepository(issue, other);
      const otherwise = isWavedThrough
        ? ' If they are different work, give them titles that show the difference.'
        : '';
      const message = `${describe(pair, context)}. ${ADVICE[level].requiredAction}${otherwise}`;
      const related = [issue, other].map((row) =>
        atCell(row, 'title', `${nameOf(row)}: ${row.title}`),
      );
      return {
        ...reportAt(context.report, note.recommendation, message, { related }),
        ...(isWavedThrough && GRAVE),
      };
    }),
};

const unflaggedRelated: TriageRule = {
  id: 'triage/unflagged-related',
  severity: 'warning',
  summary: 'Two titles are 40% to 80% alike, and the pair is not noted with a recommendation.',
  advice:
    'Add the pair to Duplicates Detected, and say whether to merge, link or keep them separate.',
  needs: needsTitles,
  check: (context) => unflagged(context, 'RELATED'),
};

function needsTitles(context: TriageContext): string | undefined {
  const isUntitled = context.issues.length > 1 && context.issues.every(({ title }) => title === '');
  return isUntitled ? 'a Title column in the issue table' : needsIssues(context);
}

function needsEveryTitle({ issues }: TriageContext): string | undefined {
  const untitled = issues.length > 1 ? issues.filter(({ title }) => isBlank(title)) : [];
  return untitled.length > 0 ? `a title for ${listNumbers(untitled)}` : undefined;
}

export const duplicateGate: GateRules = {
  failing: [undetectedDuplicate],
  advisory: [duplicateAction],
  needs: needsEveryTitle,
};

export const relatedGate: GateRules = {
  failing: [unflaggedRelated],
  advisory: [],
  needs: needsEveryTitle,
};
