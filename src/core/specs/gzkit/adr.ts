import { fieldValue, frontMatterOf } from '../../markdown/frontMatter';
import { stemOf } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import { headingOf } from './header';
import { isPoolId, normalizeId, versionOf } from './ids';
import { recordReader, type GzkitRecord } from './record';

/** A pool ADR is an idea that has not been given a version yet. */
export type AdrKind = 'foundation' | 'feature' | 'pool';

export interface Adr extends GzkitRecord {
  readonly kind: AdrKind;
}

export function isAdrPath(path: string): boolean {
  return /(?:^|\/)ADR-(?:\d+\.\d+\.\d|pool\.)[^/]*\.md$/i.test(path);
}

export const readAdr = recordReader('ADR header', (file) => {
  const id = adrIdOf(file);
  const isPool = isPoolId(id) || isPoolId(stemOf(file.path));
  const isFoundation = versionOf(id)?.startsWith('0.0.') === true;
  const kind: AdrKind = isPool ? 'pool' : isFoundation ? 'foundation' : 'feature';
  return { id, kind, parent: fieldValue(frontMatterOf(file), 'parent') };
});

/** From the front matter, else the title, else the file's name. */
export function adrIdOf(file: SourceFile): string {
  const stem = normalizeId(stemOf(file.path));
  const declared = asAdrId(fieldValue(frontMatterOf(file), 'id'));
  return declared ?? (isPoolId(stem) ? undefined : asAdrId(headingOf(file).id)) ?? stem;
}

function asAdrId(typed = ''): string | undefined {
  const id = normalizeId(typed);
  return id.startsWith('ADR-') && (isPoolId(id) || versionOf(id)) ? id : undefined;
}
