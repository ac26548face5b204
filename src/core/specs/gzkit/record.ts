import { fieldValue, frontMatterOf } from '../../markdown/frontMatter';
import { remember } from '../../memoize';
import { fileFacts } from '../../project/facts';
import type { Host } from '../../project/ports';
import type { Problem } from '../../text/problem';
import type { SourceFile } from '../../text/sourceFile';

/** What the top of an ADR or a brief says. */
export interface GzkitRecord {
  readonly file: SourceFile;
  /** As the file gives it. The ledger may have renamed it since. */
  readonly id: string;
  readonly parent: string | undefined;
  /** From the front matter. A status line in the body is too often out of date. */
  readonly status: string | undefined;
  readonly frontMatterProblem: Problem | undefined;
}

/** A cached reader of one kind of record. It gives the same object for as long as the file lives. */
export function recordReader<Own extends Pick<GzkitRecord, 'id' | 'parent'>>(
  kind: string,
  readOwn: (file: SourceFile) => Own,
): (file: SourceFile, host: Host) => GzkitRecord & Own {
  const headerOf = fileFacts(kind, (original) => {
    // Every record's header is read, so its parse must not stay in memory.
    const file = original.copy();
    const frontMatter = frontMatterOf(file);
    return {
      ...readOwn(file),
      status: fieldValue(frontMatter, 'status'),
      frontMatterProblem: frontMatter.problem,
    };
  });
  const records = new WeakMap<SourceFile, GzkitRecord & Own>();
  return (file, host) => remember(records, file, () => ({ ...headerOf(file, host), file }));
}
