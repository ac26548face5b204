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
  /** What the file says of itself. */
  readonly role: 'supersedes' | 'superseded';
  readonly isPartial: boolean;
  readonly reference: AdrReference;
}

const REFERENCE =
  /(?<!\\)\[((?:[^[\]\\\n]|\\.)*)\]\(<?([^()\s<>#]+\.md)[^()]*\)|\bADR[- ]?#?(\d{1,5})\b(?![.-]\d)/gi;
const SUCCESSION =
  /\bsuper[sc]eded[\s_*-]+(?:in\s+part\s+)?by\b|\b(?:super[sc]edes|superseding)\b/gi;

const LIMITED = /^.*\b(?:only|in part|partly|partially|except)\b/i;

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

/** By file first, and by number second. */
export function resolveReference(
  adrs: readonly PlainAdr[],
  { path, number }: AdrReference,
  from: string,
): PlainAdr | undefined {
  const byFile = adrs.find(({ file }) => file.path === path);
  const isBeside = path === undefined || folderOf(path) === folderOf(from);
  return (
    byFile ?? (number !== undefined && isBeside ? plainAdrNumbered(adrs, number, from) : undefined)
  );
}

/** What a record says that it supersedes, or is superseded by. */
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
      // "ADR-3 supersedes ADR-2" is about others, and "does not supersede" about nothing.
      if (/\bADR[- ]?\d|\]\(|\b(?:not|never|if|may|will|would)\b/i.test(subject)) return [];
      const references = leadingReferences(file, after);
      const aside = subPassage(after, {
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
          /\p{L}{3}/u.test(aside) ||
          LIMITED.test(rest.text),
        reference,
      }));
    });
  });
});

/** A link's own text, as in "[9. Title](…)", ends no sentence. */
function sentencesOutsideLinks(block: Passage): Passage[] {
  const masked = block.text.replace(/(?<!\\)\[(?:[^[\]\\\n]|\\.)*\]\([^()]*\)/g, (link) =>
    'L'.repeat(link.length),
  );
  return sentencesOf({ ...block, text: masked }).map((span) => subPassage(block, span));
}

/** The first reference, and those that are only listed on after it. */
function leadingReferences(file: SourceFile, passage: Passage): AdrReference[] {
  const bare = find(passage, /(?<=^[\s:"'*#]{0,40})\d{1,5}\b(?![.-]\d)/);
  if (bare) return [{ start: bare.start, end: bare.end, number: Number(bare.match[0]) }];
  const all = referencesIn(file, passage);
  const isListed = (each: AdrReference, index: number): boolean =>
    index === 0 ||
    /^[ ,*]*(?:(?:and|&)[ *]*)?$/.test(
      file.slice({ start: all[index - 1]?.end ?? 0, end: each.start }),
    );
  const stop = all.findIndex((each, index) => !isListed(each, index));
  return stop < 0 ? all : all.slice(0, stop);
}
