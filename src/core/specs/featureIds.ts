/** How tests name the requirements of a feature, in any of the formats that have task lists. */

import { uniqueBy } from '../collections';
import { findAll, subPassage, wholeOf, type Hit } from '../markdown/prose';
import { memoize } from '../memoize';
import type { SourceFile } from '../text/sourceFile';
import type { IdMention } from './model';
import { numbersIn } from './taskLists/citations';

/** In place of a format's name, since `login/2.1` does not say whose feature `login` is. */
export const ANY_FEATURE = 'any feature';

/** A quick test, which every text with such an id passes. */
const MAY_CITE_FEATURE = /covers\b|\b(?:N?FR-|SC-|US|User Story |AC[:# -]{0,3})\d|\bReq/;

const NAME = String.raw`[\p{L}\p{M}\p{N}_.-]{1,120}`;
const ID = String.raw`[\p{L}\p{M}\p{N}-]{1,200}(?:\.\d{1,3}){0,2}(?![\p{L}\p{N}/-]|\.\w)`;
const SCOPED_ID = String.raw`(?:${NAME}/){1,12}${ID}`;
const TAGGED_ID = new RegExp(String.raw`${SCOPED_ID}|\b(?:N?FR-|SC-|US|AC)\d{1,4}[a-z]?\b`, 'gu');
const KEYWORD = String.raw`(?:(?<![\w.])@|#\[)(?:\w{1,40}(?:\.|::)){0,4}[Cc]overs\b`;
/** A list runs on to the next line only after `,` or `(`. */
const SEPARATOR = /[ \t:='"`[]{0,9}(?:[(,][\s'"`[*/#]{0,80}|and |& )?/.source;
/** The list may hold ids of other formats too. */
const TAG = new RegExp(
  String.raw`${KEYWORD}(?:${SEPARATOR}(?:${SCOPED_ID}|[A-Z]{2,4}-?\d[\w.-]{0,20})){1,40}`,
  'gu',
);

/** A way in which tests already cite requirements, and the way in which they name the feature. */
interface Habit {
  readonly idsIn: (file: SourceFile) => { start: number; end: number; id: string }[];
  readonly feature: RegExp;
}

const NAMED_FEATURE =
  /\b(?:Feature\*{0,2}:[*` ]{0,4}|specs\/)([a-z\d]{1,40}(?:[-_][a-z\d]{1,40}){0,12})(?![\w-]| [a-z])/g;
const NAMED_STORY = /(?<!User )\bStory:? ([a-z]{0,4}\d{1,3}[a-z]?[.-]\d{1,3}[a-z]?)\b/gi;

const SPEC_KIT_ID =
  /(?<![\w/-])(?:(?:N?FR|SC)-\d{3,4}[a-z]?|(?:US|User Story )\d{1,2})(?![\w-]|\.\d)/g;
const KIRO_LIST = /\bReq(?:uirements?|s?)[*:]{0,3} \d{1,3}\.\d[\d.,– -]{0,200}/g;
const BMAD_LIST =
  /(?<![\w/-])ACs?[:# -]{0,3}\d{1,2}(?:(?:, ?| ?[-–+&] ?)(?:AC)?#?\d{1,2}){0,20}(?!\w|\.\d)/g;

const HABITS: readonly Habit[] = [
  {
    idsIn: (file) =>
      hitsIn(file, SPEC_KIT_ID).map(({ start, end, match: [id] }) => ({
        start,
        end,
        id: id.replace('User Story ', 'US'),
      })),
    feature: NAMED_FEATURE,
  },
  {
    idsIn: (file) =>
      hitsIn(file, KIRO_LIST)
        .flatMap((hit) => numbersIn(subPassage(wholeOf(file), hit)))
        .filter(({ id }) => id.includes('.')),
    feature: NAMED_FEATURE,
  },
  {
    idsIn: (file) =>
      hitsIn(file, BMAD_LIST).flatMap((hit) => numbersIn(subPassage(wholeOf(file), hit), 'AC')),
    feature: NAMED_STORY,
  },
];

/** A feature's name holds for this many lines below it, or for the whole file if it is in the header. */
const [NEARBY_LINES, HEADER_LINES] = [10, 30];

/** The ids in `@covers` tags, and the citations that are no tags, in order. */
export const findFeatureIds = memoize((file: SourceFile): readonly IdMention[] => {
  if (!MAY_CITE_FEATURE.test(file.text)) return [];
  const tagged = hitsIn(file, TAG).flatMap((tag) =>
    findAll(subPassage(wholeOf(file), tag), TAGGED_ID),
  );
  const scoped = tagged.flatMap(({ start, end, match: [name] }) => {
    const slash = name.lastIndexOf('/');
    return slash < 0 ? [] : { start, end, scope: name.slice(0, slash), id: name.slice(slash + 1) };
  });
  const unscoped = HABITS.flatMap(({ idsIn, feature }) => {
    const ids = idsIn(file);
    const names = ids.length > 0 ? hitsIn(file, feature) : [];
    return ids.map((each) => ({ ...each, scope: scopeAt(file, each.start, names) }));
  });
  return [...scoped, ...unscoped]
    .map((each) => ({
      ...each,
      format: ANY_FEATURE,
      isRequirement: true,
      isInformal: !tagged.some(({ start, end }) => start <= each.start && each.end <= end),
    }))
    .sort((a, b) => a.start - b.start);
});

function scopeAt(file: SourceFile, offset: number, names: readonly Hit[]): string | undefined {
  const lineOf = ({ start }: Hit): number => file.lineAt(start).index;
  const line = file.lineAt(offset).index;
  const nearest = names.findLast((name) => lineOf(name) <= line);
  if (nearest && line - lineOf(nearest) <= NEARBY_LINES) return nearest.match[1];
  const inHeader = names.filter((name) => lineOf(name) < HEADER_LINES);
  const [first, second] = uniqueBy(inHeader, ({ match }) => match[1]);
  return second ? undefined : first?.match[1];
}

function hitsIn(file: SourceFile, pattern: RegExp): Hit[] {
  return findAll(wholeOf(file), pattern);
}
