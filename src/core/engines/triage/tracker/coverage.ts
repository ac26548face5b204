/** How much of its target area a report covers. The area is what its own queries select. */

import { only, unique } from '../../../collections';
import type { TrackerIssue } from '../../../project/ports';
import { isSetAside } from './labels';

export interface IssueCoverage {
  readonly covered: number;
  readonly total: number;
  readonly missing: readonly TrackerIssue[];
  /** Search terms that the list cannot answer. With any, the area may be taken too wide. */
  readonly unapplied: readonly string[];
}

type Filter = (issue: TrackerIssue) => boolean;

const TERM = /(-?)(?:([\w-]{1,40}):)?((?:"[^"]*"|[^\s"])+)/g;

export function issueCoverageOf(
  issues: readonly TrackerIssue[],
  queries: readonly string[],
  triaged: ReadonlySet<number>,
): IssueCoverage {
  const context = { issues, me: whoTriaged(issues.filter(({ number }) => triaged.has(number))) };
  const searches = (queries.length > 0 ? queries : ['']).map((query) => compile(query, context));
  const area = issues.filter(
    (issue) => !isSetAside(issue) && searches.some(({ filter }) => filter(issue)),
  );
  const missing = area.filter(({ number }) => !triaged.has(number));
  return {
    covered: area.length - missing.length,
    total: area.length,
    missing,
    unapplied: unique(searches.flatMap(({ unapplied }) => unapplied)),
  };
}

/** Above 80%, strictly. Undefined when a low figure may only be due to an area taken too wide. */
export function isEnough({ covered, total, unapplied }: IssueCoverage): boolean | undefined {
  if (total === 0 || covered * 100 > total * 80) return true;
  return unapplied.length > 0 ? undefined : false;
}

interface Context {
  readonly issues: readonly TrackerIssue[];
  readonly me: string | undefined;
}

/** `@me` was whoever ran the triage: the one person to whom all of its assigned issues belong. */
function whoTriaged(triaged: readonly TrackerIssue[]): string | undefined {
  const lists = triaged.map(({ assignees = [] }) => assignees).filter(({ length }) => length > 0);
  const common = lists[0]?.filter((login) => lists.every((list) => list.includes(login))) ?? [];
  return only(common);
}

function compile(query: string, context: Context): { filter: Filter; unapplied: string[] } {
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

function filterFor(key: string, value: string, { issues, me }: Context): Filter | undefined {
  const ifListed = (field: keyof TrackerIssue, filter: Filter): Filter | undefined =>
    issues.every((issue) => issue[field] !== undefined) ? filter : undefined;
  const holds = (values: readonly string[] = [], wanted: readonly string[]): boolean =>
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
      return ({ labels }) => holds(labels, value.split(','));
    case 'number':
    case 'issue':
      return ({ number }) => String(number) === value;
    case 'milestone':
      return ifListed('milestone', ({ milestone }) => milestone?.toLowerCase() === value);
    case 'assignee': {
      const login = value === '@me' ? me?.toLowerCase() : value;
      if (login === undefined) return undefined;
      return ifListed('assignees', ({ assignees }) => holds(assignees, [login]));
    }
    case '':
      if (value === 'and') return () => true;
      return ifListed('body', ({ title, body }) =>
        `${title} ${body}`.toLowerCase().includes(value),
      );
    default:
      return undefined;
  }
}
