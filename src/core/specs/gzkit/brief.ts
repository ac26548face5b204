import { fieldValue, frontMatterOf } from '../../markdown/frontMatter';
import { stemOf } from '../../text/paths';
import { openingLabel } from './header';
import { findIds, normalizeId } from './ids';
import { recordReader, type GzkitRecord } from './record';

/** The document that describes one OBPI, a single item of work under an ADR. */
export type Brief = GzkitRecord;

export function isBriefPath(path: string): boolean {
  return /(?:^|\/)OBPI-[^/]+\.md$/i.test(path);
}

export const readBrief = recordReader('brief header', (file) => {
  const frontMatter = frontMatterOf(file);
  const parent =
    fieldValue(frontMatter, 'parent') ??
    fieldValue(frontMatter, 'parent_adr') ??
    openingLabel(file, /^parent\b/i);
  return {
    id: normalizeId(fieldValue(frontMatter, 'id') ?? stemOf(file.path)),
    parent: findIds(parent ?? '').find(({ kind }) => kind === 'ADR')?.id,
  };
});
