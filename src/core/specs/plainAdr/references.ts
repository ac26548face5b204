import { blocksOf, isOwnWords } from '../../markdown/blocks';
import { frontMatterOf } from '../../markdown/frontMatter';
import { blankComments } from '../../markdown/plainText';
import { find, findAll, sentencesOf, subPassage, type Passage } from '../../markdown/prose';
import { memoize } from '../../memoize';
import { baseName, decodePath, folderOf, resolvePath } from '../../text/paths';
import type { Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import { plainAdrNumbered } from './discover';
import { NUMBERED, type PlainAdr } from './plainAdr';

/** A link to a numbered file, or a bare `ADR-0012`. */
export interface AdrReference extends Span {
  readonly path?: string;
  readonly number: number | undefined;
}

export interface Succession {
  /** This record's side of the relation. */
  readonly role: 'supersedes' | 'superseded';
  readonly isPartial: boolean;
  readonly reference: AdrReference;
}

const REFERENCE =
  /(?<!\\)\[((?:[^[\]\\\n]|\\.)*)\]\(<?([^()\s<>#]+\.md)[^()]*\)|\bADR[- ]?#?(\d{1,5})\b(?![.-]\d)/gi;
const SUCCESSION =
  /\bsuper[sc]eded[\s_*-]+(?:in\s+part\s+)?by\b|\b(?:super[sc]edes|superseding)\b/gi;

const PARTIAL_WORDING = /^.*\b(?:only|in part|partly|partially|except)\b/i;

export function referencesIn(file: SourceFile, passage: Passage): AdrReference[] {
  return findAll(passage, REFERENCE).flatMap(({ start, end, match: [, , target, digits] }) => {
    if (target === undefined) return { start, end, number: Number(digits) };
    const number = NUMBERED.exec(baseName(target))?.[1];
    if (number === undefined || /^\w+:/.test(target)) return [];
    const link = decodePath(target);
    return {
      start,
      end,
      number: Number(number),
      path: resolvePath(link.startsWith('/') ? '' : folderOf(file.path), link),
    };
  });
}

/** Finds the referenced ADR by path, or else by number within the same folder. */
export function resolveReference(
  adrs: readonly PlainAdr[],
  { path, number }: AdrReference,
  from: string,
): PlainAdr | undefined {
  const byFile = adrs.find(({ file }) => file.path === path);
  const isInSameFolder = path === undefined || folderOf(path) === folderOf(from);
  return (
    byFile ??
    (number !== undefined && isInSameFolder ? plainAdrNumbered(adrs, number, from) : undefined)
  );
}

/** The "supersedes" and "superseded by" statements of a record. */
export const successionsOf = memoize((file: SourceFile): Succession[] => {
  if (!/super[sc]ed/i.test(file.text)) return [];
  const fields = [...frontMatterOf(file).fields.values()].map(({ span }) => ({
    ...span,
    text: file.slice(span),
  }));
  const sentences = blocksOf(file)
    .filter(isOwnWords)
    .flatMap((block) => sentencesOutsideLinks({ ...block, text: blankComments(block.text) }));
  return [...fields, ...sentences].flatMap((passage) => {
    const verbs = findAll(passage, SUCCESSION);
    return verbs.flatMap((verb, index) => {
      const before = subPassage(passage, {
        start: verbs[index - 1]?.end ?? passage.start,
        end: verb.start,
      });
      const after = subPassage(passage, {
        start: verb.end,
        end: verbs[index + 1]?.start ?? passage.end,
      });
      const subject = before.text.slice(before.text.lastIndexOf('\n') + 1);
      // "ADR-3 supersedes ADR-2" is about other records, and "does not supersede" is a negation.
      if (/\bADR[- ]?\d|\]\(|\b(?:not|never|if|may|will|would)\b/i.test(subject)) return [];
      const references = leadingReferences(file, after);
      const beforeReference = subPassage(after, {
        start: after.start,
        end: references[0]?.start ?? after.end,
      }).text;
      const rest = subPassage(after, {
        start: references.at(-1)?.end ?? after.end,
        end: after.end,
      });
      return references.map((reference) => ({
        role: /by$/i.test(verb.match[0]) ? ('superseded' as const) : ('supersedes' as const),
        isPartial:
          /\bpart/i.test(subject + verb.match[0]) ||
          /\p{L}{3}/u.test(beforeReference) ||
          PARTIAL_WORDING.test(rest.text),
        reference,
      }));
    });
  });
});

/** Splits into sentences, but never inside a link such as "[9. Title](…)". */
function sentencesOutsideLinks(block: Passage): Passage[] {
  const masked = block.text.replace(/(?<!\\)\[(?:[^[\]\\\n]|\\.)*\]\([^()]*\)/g, (link) =>
    'L'.repeat(link.length),
  );
  return sentencesOf({ ...block, text: masked }).map((span) => subPassage(block, span));
}

/** The first reference, and any that follow it in a list ("ADR-1, ADR-2 and ADR-3"). */
function leadingReferences(file: SourceFile, passage: Passage): AdrReference[] {
  const bareNumber = find(passage, /(?<=^[\s:"'*#]{0,40})\d{1,5}\b(?![.-]\d)/);
  if (bareNumber)
    return [{ start: bareNumber.start, end: bareNumber.end, number: Number(bareNumber.match[0]) }];
  const all = referencesIn(file, passage);
  const isListed = (each: AdrReference, index: number): boolean =>
    index === 0 ||
    /^[ ,*]*(?:(?:and|&)[ *]*)?$/.test(
      file.slice({ start: all[index - 1]?.end ?? 0, end: each.start }),
    );
  const stop = all.findIndex((each, index) => !isListed(each, index));
  return stop < 0 ? all : all.slice(0, stop);
}
