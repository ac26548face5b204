/** What a new ADR or brief takes from its model: the latest record like it. */

import { frontMatterOf } from '../../../../markdown/frontMatter';
import { sectionsOf } from '../../../../markdown/sections';
import { headingOf } from '../../../../specs/gzkit/header';
import { normalizeId, shortId } from '../../../../specs/gzkit/ids';
import type { SourceFile } from '../../../../text/sourceFile';
import { shortSlugOf } from '../../../../text/wording';

export interface NewSection {
  readonly title: string;
  /** The essential section that this one is, whatever the model calls it. */
  role?: string;
}

/** Ids are read only in ASCII. */
export function withSlug(id: string, title: string): string {
  const ascii = title
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/[^ -~]/g, ' ');
  return [id, shortSlugOf(ascii)].filter(Boolean).join('-');
}

/** The id and the title, with the slug and the punctuation that the model has between its own. */
export function headingLike(model: SourceFile | undefined, id: string, title: string): string {
  if (title === '') return shortId(id);
  const { id: modelId, location } = model ? headingOf(model) : {};
  const line = location && model?.line(location.range.start.line).text;
  if (!modelId || !line?.includes(modelId)) return `${shortId(id)}: ${title}`;
  const afterId = line.slice(line.indexOf(modelId) + modelId.length);
  const joint = /^[ :—–-]+(?=[^ :—–-])/.exec(afterId)?.[0] ?? ': ';
  const isBare = shortId(normalizeId(modelId)) === normalizeId(modelId);
  return `${isBare ? shortId(id) : id}${joint}${title}`;
}

/** Those of the fields that the model's front matter has too. */
export function fieldsLike(
  model: SourceFile | undefined,
  fields: Readonly<Record<string, string>>,
): [key: string, value: string][] {
  return Object.entries(fields).filter(([key]) => model && frontMatterOf(model).fields.has(key));
}

/** The model's sections, plus any essential ones that it lacks. */
export function sectionsLike(
  model: SourceFile | undefined,
  essential: readonly string[],
): NewSection[] {
  const sections: NewSection[] = (model ? sectionsOf(model) : [])
    .filter(({ heading }) => heading.depth === 2)
    .map(({ title }) => ({ title }));
  for (const role of essential) {
    const alike = sections.filter(({ title }) => title.toLowerCase().includes(role.toLowerCase()));
    const nearest = alike.find(({ title }) => title.length === role.length) ?? alike[0];
    if (nearest) nearest.role = role;
    else sections.push({ title: role, role });
  }
  return sections;
}
