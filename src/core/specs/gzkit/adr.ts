import { fieldValue, frontMatterOf } from '../../markdown/frontMatter';
import { memoize } from '../../memoize';
import { stemOf } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import { headingOf } from './header';
import { isPoolId, normalizeId, versionOf } from './ids';

/** A pool ADR is an idea that has not been given a version yet. */
export type AdrKind = 'foundation' | 'feature' | 'pool';

export interface Adr {
  readonly file: SourceFile;
  /** As the file gives it. The ledger may have renamed it since. */
  readonly id: string;
  readonly kind: AdrKind;
  /** From the front matter. A status line in the body is too often stale to go by. */
  readonly status: string | undefined;
}

export function isAdrPath(path: string): boolean {
  return /(?:^|\/)ADR-(?:\d+\.\d+\.\d|pool\.)[^/]*\.md$/i.test(path);
}

export const readAdr = memoize((file: SourceFile): Adr => {
  const frontMatter = frontMatterOf(file);
  const stem = normalizeId(stemOf(file.path));
  const declared = asAdrId(fieldValue(frontMatter, 'id'));
  const id = declared ?? (isPoolId(stem) ? undefined : asAdrId(headingOf(file).id)) ?? stem;
  const isPool = isPoolId(id) || isPoolId(stem);
  const isFoundation = versionOf(id)?.startsWith('0.0.') === true;
  return {
    file,
    id,
    kind: isPool ? 'pool' : isFoundation ? 'foundation' : 'feature',
    status: fieldValue(frontMatter, 'status'),
  };
});

function asAdrId(typed = ''): string | undefined {
  const id = normalizeId(typed);
  return id.startsWith('ADR-') && (isPoolId(id) || versionOf(id)) ? id : undefined;
}
