/** The share of its target area that a report covers: the open issues that its queries select. */

import { only, unique } from '../../../collections';
import type { TrackerIssue } from '../../../project/ports';
import { isDismissed } from './labels';
import type { OpenIssue } from './openIssues';

export interface IssueCoverage {
  readonly covered: number;
  readonly total: number;
  readonly missing: readonly OpenIssue[];
  /** Search terms that the issue list has no data for. With any, the area may be too large. */
  readonly unapplied: readonly string[];
}

type Filter = (issue: TrackerIssue) => boolean;

const TERM = /(-?)(?:([\w-]{1,40}):)?((?:"[^"]*"|[^\s"])+)/g;

export function issueCoverageOf(
  issues: readonly OpenIssue[],
  queries: readonly string[],
): IssueCoverage {
  const context = { issues, me: guessTriager(issues.filter(({ isTriaged }) => isTriaged)) };
  const searches = (queries.length > 0 ? queries : ['']).map((query) =>
    compileQuery(query, context),
  );
  const area = issues.filter(
    (issue) => !isDismissed(issue) && searches.some(({ filter }) => filter(issue)),
  );
  const missing = area.filter(({ isTriaged }) => !isTriaged);
  return {
    covered: area.length - missing.length,
    total: area.length,
    missing,
    unapplied: unique(searches.flatMap(({ unapplied }) => unapplied)),
  };
}

/** Whether coverage is above 80%. Undefined if it is lower, but some search terms were ignored. */
export function isCoverageEnough({
  covered,
  total,
  unapplied,
}: IssueCoverage): boolean | undefined {
  if (total === 0 || covered * 100 > total * 80) return true;
  return unapplied.length > 0 ? undefined : false;
}

interface QueryContext {
  readonly issues: readonly TrackerIssue[];
  readonly me: string | undefined;
}

/** Guesses who `@me` is: the only person assigned to every triaged issue that has an assignee. */
function guessTriager(triaged: readonly TrackerIssue[]): string | undefined {
  const lists = triaged.map(({ assignees = [] }) => assignees).filter(({ length }) => length > 0);
  const common = lists[0]?.filter((login) => lists.every((list) => list.includes(login))) ?? [];
  return only(common);
}

function compileQuery(
  query: string,
  context: QueryContext,
): { filter: Filter; unapplied: string[] } {
  if (/\b(?:OR|NOT)\b|[()]/.test(query)) return { filter: () => true, unapplied: [query] };
  const terms = [...query.matchAll(TERM)].map(([text, minus, key = '', value = '']) => ({
    text,
    isNegated: minus === '-',
    filter: filterFor(key.toLowerCase(), value.replaceAll('"', '').toLowerCase(), context),
  }));
  return {
    filter: (issue) =>
      terms.every(({ filter, isNegated }) => !filter || filter(issue) !== isNegated),
    unapplied: terms.filter(({ filter }) => !filter).map(({ text }) => text),
  };
}

function filterFor(key: string, value: string, { issues, me }: QueryContext): Filter | undefined {
  const ifAllHave = (field: keyof TrackerIssue, filter: Filter): Filter | undefined =>
    issues.every((issue) => issue[field] !== undefined) ? filter : undefined;
  const includesAny = (values: readonly string[] = [], wanted: readonly string[]): boolean =>
    values.some((each) => wanted.includes(each.toLowerCase()));

  switch (key) {
    case 'repo':
    case 'sort':
      return () => true;
    case 'is':
    case 'state':
    case 'type':
      return value === 'open' || value === 'issue' ? () => true : undefined;
    case 'label':
      return ({ labels }) => includesAny(labels, value.split(','));
    case 'number':
    case 'issue':
      return ({ number }) => String(number) === value;
    case 'milestone':
      return ifAllHave('milestone', ({ milestone }) => milestone?.toLowerCase() === value);
    case 'assignee': {
      const login = value === '@me' ? me?.toLowerCase() : value;
      if (login === undefined) return undefined;
      return ifAllHave('assignees', ({ assignees }) => includesAny(assignees, [login]));
    }
    case '':
      if (value === 'and') return () => true;
      return ifAllHave('body', ({ title, body }) =>
        `${title} ${body}`.toLowerCase().includes(value),
      );
    default:
      return undefined;
  }
}
