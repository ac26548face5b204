import { findAll, wordsOf, type Passage } from '../../markdown/prose';
import { decodePath, folderOf, resolvePath } from '../../text/paths';
import type { Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import { plainAdrNumbered } from './discover';
import { homeOf, nameOf, recordPath } from './names';
import type { PlainAdr } from './plainAdr';

/** A link to a numbered or dated file, or a bare `ADR-0012`. */
export interface AdrReference extends Span {
  readonly path?: string;
  /** The text of a link. */
  readonly label?: string;
  readonly number: number | undefined;
}

const REFERENCE =
  /(?<!\\)\[((?:[^[\]\\\n]|\\.)*)\]\(<?([^()\s<>#]+)(?:[\s>#][^()]*)?\)|\bADR[- ]?#?(\d{1,5})\b(?![.-]\d)/gi;

export function referencesIn(file: SourceFile, passage: Passage): AdrReference[] {
  return findAll(passage, REFERENCE).flatMap(({ start, end, match: [, label, target, digits] }) => {
    if (target === undefined) return { start, end, number: Number(digits) };
    const path = pathOf(file, target);
    return path === undefined ? [] : { start, end, label, ...referenceTo(path) };
  });
}

export function referenceTo(path: string): Pick<AdrReference, 'path' | 'number'> {
  const { digits } = nameOf(path);
  return { path, number: digits === undefined ? undefined : Number(digits) };
}

/** The record that a link may name. A site generator serves `0002-a.md` as `0002-a.html` or `0002-a`. */
export function pathOf(from: SourceFile, target: string): string | undefined {
  const link = decodePath(target).replace(/(?:\.md|\.html?|\/)?$/i, '.md');
  const { digits, isDated } = nameOf(link);
  const isOtherFile = /^\w+:|\.(?:png|svg|jpe?g|gif|pdf|txt|ya?ml|json|rst|adoc)$/i.test(target);
  // An address on the published site need not follow the folders.
  const isRoute = target.startsWith('/') && !/\.md$/i.test(target);
  if (isOtherFile || isRoute || (digits === undefined && !isDated && !/\.md$/i.test(target)))
    return undefined;
  return resolvePath(link.startsWith('/') ? '' : folderOf(from.path), link);
}

/** The ADR at a link's path or with a bare number. For a link that is out of date, the likely one. */
export function resolveReference(
  adrs: readonly PlainAdr[],
  { path, label = '', number }: AdrReference,
  from: string,
): PlainAdr | undefined {
  const numbered = number === undefined ? undefined : plainAdrNumbered(adrs, number, from);
  if (path === undefined) return numbered;
  const { slug } = nameOf(path);
  const byFile =
    adrAt(adrs, path) ??
    adrs.find((adr) => slug !== '' && adr.name.slug === slug && adr.number === number) ??
    adrs.find(({ name, file }) => slug !== '' && name.slug === slug && file.path !== from);
  if (byFile ?? homeOf(path) !== homeOf(from)) return byFile;
  // Records get renumbered, so the number alone may now be another decision's.
  const named = numbered ? topicWords(`${numbered.name.slug} ${numbered.title}`) : [];
  const linked = topicWords(`${slug} ${label}`);
  return slug === '' || linked.some((word) => named.includes(word)) ? numbered : undefined;
}

export function adrAt(adrs: readonly PlainAdr[], path: string): PlainAdr | undefined {
  return adrs.find(({ file }) => file.path === path || recordPath(file.path) === path);
}

function topicWords(text: string): string[] {
  return wordsOf(text).filter(
    (word) => !/^(?:\d+|adr|an?|and|for|in|of|the|to|use|with)$/.test(word),
  );
}
