/** Names PRDs by their feature. Many templates give every PRD the same title and file name. */

import { groupBy } from '../../../core/collections';
import { titleOf } from '../../../core/markdown/sections';
import type { SourceFile } from '../../../core/text/sourceFile';

/** A name for the kind of document, such as "Requirements Document" or "PRD". */
const KIND = String.raw`(?:(?:feature |product )?(?:requirements?|spec(?:ification)?)(?: document| specification)?(?: \(PRD\))?|PRD)`;
const ONLY_KIND = new RegExp(`^${KIND}?$`, 'i');
const LEADING_KIND = new RegExp(`^${KIND}(?::| [—–-]) `, 'i');
/** Without a dash, "Requirements" may be part of the feature's name. */
const TRAILING_KIND = new RegExp(
  String.raw`(?:(?::| [—–-]) ${KIND}| Specification| Product Requirements Document(?: \(PRD\))?)$`,
  'i',
);
const GENERIC_PATH_PART = /^(?:requirements|specs?|prds?|index|readme|docs|\.kiro|openspec)$/i;

/** Names each file by its feature. Where names are shared, a part of the path tells them apart. */
export function featureNames(files: readonly SourceFile[]): (file: SourceFile) => string {
  const byName = groupBy(files, featureOf);
  return (file) => {
    const name = featureOf(file);
    const namesakes = byName.get(name)?.filter((other) => other !== file) ?? [];
    const part = namesakes.length > 0 ? distinctPart(file, namesakes) : undefined;
    // The difference comes first, because a narrow view cuts off the end of a row.
    return part ? `${part}: ${name}` : name;
  };
}

function featureOf(file: SourceFile): string {
  const title = titleOf(file);
  const feature = title.replace(LEADING_KIND, '').replace(TRAILING_KIND, '');
  if (!ONLY_KIND.test(title) && !ONLY_KIND.test(feature)) return feature;
  return partsOf(file).findLast((part) => !GENERIC_PATH_PART.test(part)) ?? (title || file.path);
}

/** The last folder or file name that none of the others has in its path. */
function distinctPart(file: SourceFile, others: readonly SourceFile[]): string | undefined {
  const shared = new Set(others.flatMap(partsOf));
  return partsOf(file).findLast((part) => !shared.has(part));
}

function partsOf({ path }: SourceFile): string[] {
  return path.replace(/\.\w+$/, '').split('/');
}
