/** The tracker's issues, as `gh issue list --json` prints them or GitHub's REST API gives them. */

import * as z from 'zod';
import { memoize } from '../../../memoize';
import type { Tracker, TrackerIssue } from '../../../project/ports';
import { UserError } from '../../../project/userError';
import { readJson } from '../../../text/json';
import type { Problem } from '../../../text/problem';
import type { SourceFile } from '../../../text/sourceFile';
import { refsIn } from '../documents/issueRef';

/** Without `--limit`, gh stops at 30 issues. */
export const LIST_COMMAND =
  'gh issue list --limit 5000 --json number,title,labels,assignees,milestone,url';
/** Its output is a list of pages, which has no limit. */
export const PAGES_COMMAND = "gh api --paginate --slurp 'repos/{owner}/{repo}/issues'";

/** gh's and the API's default, the largest page, the most that a search gives, and our advice. */
const USUAL_LIMITS = [30, 100, 1000, 5000];

const label = z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]);
const login = z.object({ login: z.string() }).transform(({ login }) => login);

const entry = z.object({
  number: z.int().positive(),
  title: z.string().default(''),
  // Required: in a list exported without labels, every issue would seem to have no priority.
  labels: z.array(label),
  state: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(['open', 'closed', 'merged']))
    .optional(),
  closed: z.boolean().optional(),
  body: z.string().nullish(),
  assignees: z.array(login).nullish(),
  milestone: z.object({ title: z.string() }).nullish(),
  url: z.string().optional(),
  pull_request: z.unknown().optional(),
});

function openIssues(entries: readonly z.infer<typeof entry>[]): TrackerIssue[] {
  return (
    entries
      .filter(({ state = 'open', closed = false }) => state === 'open' && !closed)
      // The REST API counts every pull request as an issue.
      .filter(({ pull_request: pull, url = '' }) => !pull && !/\/pull\/\d+$/.test(url))
      .map(({ number, title, labels, body, assignees, milestone, url = '' }) => ({
        number,
        repository: refsIn(url)[0]?.repository,
        title,
        labels,
        body: body === null ? '' : body,
        assignees: assignees ?? undefined,
        milestone: milestone === null ? '' : milestone?.title,
      }))
  );
}

/** One page of the REST API, or all that `gh issue list` prints. */
export const issuePageSchema = z.array(entry).transform(openIssues);

type ListContent = Omit<Extract<Tracker, { issues: unknown }>, 'source'>;

const singleListSchema = z.array(entry).transform((entries): ListContent => {
  // Lists come newest first, so one that runs down to the first issue has reached its end.
  const isCutShort = USUAL_LIMITS.includes(entries.length) && entries.at(-1)?.number !== 1;
  return { issues: openIssues(entries), cutShortAt: isCutShort ? entries.length : undefined };
});

const pagesSchema = z.array(issuePageSchema).transform((pages) => ({ issues: pages.flat() }));

/** Refuses partial results, which could hide a P0. */
const searchResultSchema = z
  .object({
    items: z.array(entry),
    total_count: z.int().default(0),
    incomplete_results: z.boolean().default(false),
  })
  .refine((result) => !result.incomplete_results && result.items.length >= result.total_count, {
    error: 'it holds only some of the search results',
  })
  .transform(({ items }) => ({ issues: openIssues(items) }));

export interface IssueList {
  readonly tracker: Tracker;
  readonly problems: readonly Problem[];
}

export const readIssueList = memoize((file: SourceFile): IssueList => {
  const { value, problems, locate } = readJson(file, schemaFor(file.text));
  const faults =
    file.text.trim() === ''
      ? [{ location: locate([]), message: 'The file is empty. A list of no issues is "[]".' }]
      : problems.slice(0, 1).map(withHint);
  const tracker: Tracker =
    value && faults.length === 0
      ? { source: file.path, ...value }
      : { source: file.path, failure: 'it is not a valid issue list' };
  return { tracker, problems: faults };
});

/** Reads an issue list that the user named. Throws if it is invalid. */
export function trackerIn(file: SourceFile): Tracker {
  const { tracker, problems } = readIssueList(file);
  UserError.throwIfAny(problems);
  return tracker;
}

/** Picks the schema by the first characters, because a union's errors have no precise location. */
function schemaFor(text: string): z.ZodType<ListContent> {
  const isSearchResult = /^\s*\{/.test(text);
  if (isSearchResult) return searchResultSchema;
  const isPaged = /^\s*\[\s*\[/.test(text);
  return isPaged ? pagesSchema : singleListSchema;
}

function withHint({ location, message }: Problem): Problem {
  return {
    location,
    message: `${message} Ask GitHub with Read Tracker Issues, or write the list with: ${LIST_COMMAND}`,
  };
}
