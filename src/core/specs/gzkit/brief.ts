import { fieldValue, frontMatterOf } from '../../markdown/frontMatter';
import { memoize } from '../../memoize';
import { stemOf } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import { openingLabel } from './header';
import { findIds, normalizeId } from './ids';

/** The document that describes one OBPI, a single item of work under an ADR. */
export interface Brief {
  readonly file: SourceFile;
  /** As the file gives it. The ledger may have renamed it since. */
  readonly id: string;
  readonly parent: string | undefined;
  /** From the front matter. Only the ledger decides whether the work is complete. */
  readonly status: string | undefined;
}

export function isBriefPath(path: string): boolean {
  return /(?:^|\/)OBPI-[^/]+\.md$/i.test(path);
}

export const readBrief = memoize((file: SourceFile): Brief => {
  const frontMatter = frontMatterOf(file);
  const parent =
    fieldValue(frontMatter, 'parent') ??
    fieldValue(frontMatter, 'parent_adr') ??
    openingLabel(file, /^parent\b/i);
  return {
    file,
    id: normalizeId(fieldValue(frontMatter, 'id') ?? stemOf(file.path)),
    parent: findIds(parent ?? '').find(({ kind }) => kind === 'ADR')?.id,
    status: fieldValue(frontMatter, 'status'),
  };
});
