import { uniqueBy } from '../../../collections';
import type { Block } from '../../../markdown/blocks';
import { checkboxOf, withoutLeadingMarks } from '../../../markdown/marks';
import { plainText } from '../../../markdown/plainText';
import { blocksUnder } from '../../../markdown/sections';
import type { Location } from '../../../text/position';
import type { Problem } from '../../../text/problem';
import type { SourceFile } from '../../../text/sourceFile';
import type { Requirement } from '../../model';
import { findIds, GZKIT_SCOPE, REQ_ID } from '../ids';

/** Only a behaviour owes a test. A `doc` REQ is left out of the coverage totals altogether. */
export type RequirementKind = 'behavior' | 'support' | 'structural-fence' | 'doc';

export interface BriefRequirement extends Requirement {
  readonly kind: RequirementKind;
}

export interface Requirements {
  readonly requirements: readonly BriefRequirement[];
  /** Later definitions of an id that is taken. They are not counted. */
  readonly repeats: readonly BriefRequirement[];
  /** Lines that look like the definition of a REQ, but cannot be parsed. */
  readonly unreadable: readonly Problem[];
}

const LEAD = String.raw`^(?:\| ?)?`;
const ATTEMPT = new RegExp(String.raw`${LEAD}REQ[-_ ]?\d+\.`, 'i');
const RANGE = new RegExp(
  String.raw`${LEAD}(?<first>${REQ_ID}) ?(?:through|thru|to|\.{2,3}|–) ?(?<last>${REQ_ID})`,
  'i',
);
const DEFINITION = new RegExp(
  String.raw`${LEAD}${REQ_ID} ?(?:\[(?<kind>[a-z -]+)\] ?)?(?<separator>[:|—–-])? ?(?<text>.*)$`,
  'i',
);
const KINDS: readonly RequirementKind[] = ['behavior', 'support', 'structural-fence', 'doc'];
const LONGEST_RANGE = 200;

/** A brief's REQs: its acceptance criteria or, failing those, the list under "REQ Coverage". */
export function readRequirements(file: SourceFile): Requirements {
  const criteria = readSection(file, /^acceptance criteria\b/i);
  if (criteria.requirements.length > 0) return criteria;
  return { ...criteria, requirements: readSection(file, /^req coverage\b/i).requirements };
}

function readSection(file: SourceFile, title: RegExp): Requirements {
  const requirements: BriefRequirement[] = [];
  const unreadable: Problem[] = [];
  for (const block of blocksUnder(file, title)) {
    const text =
      block.kind === 'code' || block.kind === 'html'
        ? ''
        : withoutLeadingMarks(plainText(block.text));
    if (!ATTEMPT.test(text)) continue;
    const defined = readBlock(file, block, text);
    if (defined) requirements.push(...defined);
    else unreadable.push(cannotRead(file, block));
  }
  const firsts = new Set(uniqueBy(requirements, ({ id }) => id));
  return {
    requirements: [...firsts],
    repeats: requirements.filter((each) => !firsts.has(each)),
    unreadable,
  };
}

/** Undefined when the block is a faulty definition, and empty when it is only prose about a REQ. */
function readBlock(file: SourceFile, block: Block, text: string): BriefRequirement[] | undefined {
  const definition = DEFINITION.exec(text)?.groups;
  const [first, second] = findIds(block.text, block.start).filter(({ kind }) => kind === 'REQ');
  if (!definition || !first) return undefined;
  const location = file.locate(first);

  if (second && RANGE.test(text)) {
    return expand(first.id, second.id)?.map((id) => requirementOf(id, 'behavior', '', location));
  }
  if (!checkboxOf(block.text) && !definition.separator) return [];

  const [label = '', trailingKind] = /^\[([a-z -]+)\] ?/i.exec(definition.text ?? '') ?? [];
  const labelKind = kindNamed(trailingKind);
  const kind = kindNamed(definition.kind) ?? labelKind ?? 'behavior';
  const wording = (definition.text ?? '').slice(labelKind ? label.length : 0).replace(/ ?\|$/, '');
  return [requirementOf(first.id, kind, wording, location)];
}

function requirementOf(
  id: string,
  kind: RequirementKind,
  text: string,
  location: Location,
): BriefRequirement {
  return { scope: GZKIT_SCOPE, id, kind, text, location, owesTest: kind === 'behavior' };
}

function cannotRead(file: SourceFile, { start }: Block): Problem {
  return {
    location: file.locate({ start, end: file.lineAt(start).end }),
    message:
      'This REQ cannot be read, so it is not counted. Write it as "- [ ] REQ-X.Y.Z-NN-MM: text".',
  };
}

function kindNamed(label = ''): RequirementKind | undefined {
  return KINDS.find((kind) => kind === label.trim().toLowerCase().replace(' ', '-'));
}

function expand(first: string, last: string): string[] | undefined {
  const prefix = first.replace(/(?<!\d)\d+$/, '');
  const [from, to] = [first.slice(prefix.length), last.slice(prefix.length)];
  const length = Number(to) - Number(from) + 1;
  if (!last.startsWith(prefix) || length < 1 || length > LONGEST_RANGE) return undefined;
  const numbered = (index: number): string => String(Number(from) + index);
  return Array.from({ length }, (_, index) => prefix + numbered(index).padStart(from.length, '0'));
}
