import { uniqueBy } from '../../../collections';
import { blocksOf, isOwnWords, isProse, type Block } from '../../../markdown/blocks';
import { checkboxOf, LEADING_MARKS, withoutLeadingMarks } from '../../../markdown/marks';
import { blankComments, plainText } from '../../../markdown/plainText';
import { findAll, subPassage, type Passage } from '../../../markdown/prose';
import { quotationUnder } from '../../../markdown/quotation';
import { withoutSuppressions } from '../../../markdown/readable';
import { blocksUnder } from '../../../markdown/sections';
import type { Location } from '../../../text/position';
import type { Problem } from '../../../text/problem';
import type { SourceFile } from '../../../text/sourceFile';
import type { Requirement } from '../../model';
import { findIds, GZKIT_SCOPE, obpiOf, REQ_ID, type GzkitId } from '../ids';

/** Only a behaviour owes a test. A `doc` REQ is left out of the coverage totals altogether. */
export type RequirementKind = 'behavior' | 'support' | 'structural-fence' | 'doc';

export interface BriefRequirement extends Requirement {
  readonly kind: RequirementKind;
}

export interface Requirements {
  readonly requirements: readonly BriefRequirement[];
  /** Later definitions of an id that is taken. They are not counted. */
  readonly repeats: readonly BriefRequirement[];
  /** Lines that look like the definition of a REQ, but are not read as one. */
  readonly unreadable: readonly Problem[];
}

/** A list item, table row, heading or line that may define a REQ. */
interface Entry extends Passage {
  readonly isListed: boolean;
  readonly hasBox: boolean;
  /** Plain text, from its first word on. */
  readonly words: string;
  readonly ids: readonly GzkitId[];
}

const ATTEMPT = /^REQ[-_ ]?\d/i;
const RANGE = new RegExp(String.raw`^${REQ_ID} ?(?:through|thru|to|\.{2,3}|–) ?${REQ_ID}`, 'i');
const DEFINITION = new RegExp(
  String.raw`^${REQ_ID} ?(?:\[(?<kind>[a-z -]+)\] ?)?(?<separator>[:：|—–-])?`,
  'i',
);
const BRACKETED_ID = new RegExp(String.raw`^[(\[]${REQ_ID}[)\]]:?|[(\[]${REQ_ID}[)\]]\.?$`, 'i');
/** Within a paragraph an id may just have wrapped to a new line, so there it needs a colon. */
const NEXT_DEFINITION = new RegExp(
  String.raw`\n *(?=${LEADING_MARKS}[*_]{0,2}${REQ_ID}[*_]{0,2}:)`,
  'gi',
);
const KINDS: readonly RequirementKind[] = ['behavior', 'support', 'structural-fence', 'doc'];
const LONGEST_RANGE = 200;

const UNREADABLE =
  'This REQ cannot be read, so it is not counted. Write it as "- [ ] REQ-X.Y.Z-NN-MM: text".';
const MISPLACED =
  'This REQ is outside the Acceptance Criteria, so it is not counted. Move it under that heading.';

/** A brief's REQs: its acceptance criteria or, failing those, the list under "REQ Coverage". */
export function readRequirements(file: SourceFile, briefId: string): Requirements {
  const isOwn = ({ id }: GzkitId): boolean => obpiOf(id) === obpiOf(briefId);
  const read = (title: RegExp): { entries: Entry[]; all: BriefRequirement[] } => {
    const entries = entriesIn(blocksUnder(file, title));
    return { entries, all: definitionsIn(file, entries, isOwn) };
  };
  const criteria = read(/^acceptance criteria\b/i);
  const { all } = criteria.all.length > 0 ? criteria : read(/^req coverage\b/i);
  const firsts = new Set(uniqueBy(all, ({ id }) => id));

  const defined = new Set(all.map(({ id }) => id));
  const isLost = (id: GzkitId): boolean => isOwn(id) && !defined.has(id.id);
  const faulty = criteria.entries.filter(
    (entry) => isFaulty(entry, defined) || (entry.isListed && entry.ids.some(isLost)),
  );
  const misplaced = entriesIn(blocksOf(file)).filter(
    ({ start, hasBox, words, ids: [first] }) =>
      hasBox &&
      ATTEMPT.test(words) &&
      first &&
      isLost(first) &&
      !criteria.entries.some((entry) => entry.start === start),
  );
  const problem = ({ start }: Entry, message: string): Problem => ({
    location: file.locate({ start, end: file.lineAt(start).end }),
    message,
  });
  return {
    requirements: [...firsts],
    repeats: all.filter((each) => !firsts.has(each)),
    unreadable: [
      ...faulty.map((entry) => problem(entry, UNREADABLE)),
      ...misplaced.map((entry) => problem(entry, MISPLACED)),
    ],
  };
}

function entriesIn(blocks: readonly Block[]): Entry[] {
  return (
    blocks
      .filter((block) => isOwnWords(block) && /REQ[-_ ]?\d/i.test(block.text))
      .flatMap((block) => {
        const breaks = isProse(block) ? findAll(block, NEXT_DEFINITION) : [];
        return [block.start, ...breaks.map(({ end }) => end)].map((start, index) => {
          const passage = subPassage(block, { start, end: breaks[index]?.start ?? block.end });
          return {
            ...passage,
            isListed: block.kind !== 'paragraph',
            hasBox: checkboxOf(passage.text) !== undefined,
            words: firstWordOn(passage.text),
            ids: findIds(blankComments(passage.text), start).filter(({ kind }) => kind === 'REQ'),
          };
        });
      })
      // A REQ that is struck through was given up on purpose.
      .filter(({ words }) => !words.startsWith('~~'))
  );
}

function firstWordOn(markdown: string): string {
  return withoutLeadingMarks(
    plainText(markdown)
      .replace(/^\|? ?/, '')
      .replace(/ ?\|$/, ''),
  ).replace(/^\| ?/, '');
}

/** A looser form, such as "text (REQ-…)", counts only for an id of this brief that has no other. */
function definitionsIn(
  file: SourceFile,
  entries: readonly Entry[],
  isOwn: (id: GzkitId) => boolean,
): BriefRequirement[] {
  const byEntry = entries.map((entry) => definitionsOf(file, entry));
  const taken = new Set(byEntry.flat().map(({ id }) => id));
  return entries.flatMap((entry, index) => {
    const [id, second] = entry.ids;
    const formal = byEntry[index] ?? [];
    if (formal.length > 0 || !entry.isListed || !id || second || !isOwn(id) || taken.has(id.id))
      return formal;
    const marker = DEFINITION.exec(entry.words) ?? BRACKETED_ID.exec(entry.words);
    if (!marker) return [];
    taken.add(id.id);
    return worded(file, entry, id, marker);
  });
}

/** What an entry defines if it begins with an id, and has a box or a separator. */
function definitionsOf(file: SourceFile, entry: Entry): BriefRequirement[] {
  const [first, second] = entry.ids;
  const marker = DEFINITION.exec(entry.words);
  if (!marker || !first) return [];
  if (second && RANGE.test(entry.words))
    return expand(first.id, second.id).map((id) =>
      requirementOf(id, 'behavior', '', file.locate(first)),
    );
  return entry.hasBox || marker.groups?.separator ? [worded(file, entry, first, marker)] : [];
}

/** It begins as a REQ does, but its id is malformed, or it is a range that makes no sense. */
function isFaulty({ words, ids: [first] }: Entry, defined: ReadonlySet<string>): boolean {
  return (
    ATTEMPT.test(words) &&
    (!first || !DEFINITION.test(words) || (RANGE.test(words) && !defined.has(first.id)))
  );
}

function worded(
  file: SourceFile,
  entry: Entry,
  id: GzkitId,
  marker: RegExpExecArray,
): BriefRequirement {
  // Users store fingerprints of the wording, so it keeps the hyphens that it was saved with.
  const saved = firstWordOn(withoutSuppressions(file.slice(entry)));
  const text = (saved.slice(0, marker.index) + saved.slice(marker.index + marker[0].length)).trim();
  const [label = '', trailingKind] = /^\[([a-z -]+)\] ?/i.exec(text) ?? [];
  const labelKind = kindNamed(trailingKind);
  const kind = kindNamed(marker.groups?.kind) ?? labelKind ?? 'behavior';
  const wording = text.slice(labelKind ? label.length : 0);
  const quotation = quotationUnder(file, entry);
  return {
    ...requirementOf(id.id, kind, wording, file.locate(id)),
    ...(quotation && { quotation }),
  };
}

function requirementOf(
  id: string,
  kind: RequirementKind,
  text: string,
  location: Location,
): BriefRequirement {
  return { scope: GZKIT_SCOPE, id, kind, text, location, owesTest: kind === 'behavior' };
}

function kindNamed(label = ''): RequirementKind | undefined {
  return KINDS.find((kind) => kind === label.trim().toLowerCase().replace(' ', '-'));
}

function expand(first: string, last: string): string[] {
  const prefix = first.replace(/(?<!\d)\d+$/, '');
  const [from, to] = [first.slice(prefix.length), last.slice(prefix.length)];
  const length = Number(to) - Number(from) + 1;
  if (!last.startsWith(prefix) || length < 1 || length > LONGEST_RANGE) return [];
  const numbered = (index: number): string => String(Number(from) + index);
  return Array.from({ length }, (_, index) => prefix + numbered(index).padStart(from.length, '0'));
}
