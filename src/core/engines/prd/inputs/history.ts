import { shortSha } from '../../../history/commitGraph';
import { historyOf } from '../../../history/history';
import { memoize } from '../../../memoize';
import type { Commit, Host } from '../../../project/ports';
import { SplitPrd } from '../../../specs/prd/split';
import type { SourceFile } from '../../../text/sourceFile';
import { messageOf } from '../../../text/wording';

/** An earlier version of a PRD, and its name in messages. */
export interface NamedVersion {
  readonly file: SourceFile;
  readonly name: string;
  readonly commit?: Commit;
}

/** The committed versions of a PRD. */
export interface PrdHistory {
  /** Oldest first. */
  readonly versions: readonly NamedVersion[];
  /** Why the history could not be read. Undefined for a file that is simply new. */
  readonly obstacle?: string;
}

export const NO_HISTORY: PrdHistory = { versions: [] };

const normalizedText = memoize(({ text }: SourceFile) =>
  text
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n'),
);

/** Blank lines and trailing spaces do not count as a new version. */
export function isSameText(a: SourceFile, b: SourceFile): boolean {
  return normalizedText(a) === normalizedText(b);
}

export async function readPrdHistory(host: Host, file: SourceFile): Promise<PrdHistory> {
  if (file instanceof SplitPrd)
    return { ...NO_HISTORY, obstacle: 'a split PRD is compared only under --base' };
  const versions: NamedVersion[] = [];
  try {
    for await (const { commit, file: version } of (await historyOf(host)).versionsOf(file))
      if (commit)
        versions.push({ file: version, name: `${shortSha(commit)}:${version.path}`, commit });
    return { versions: versions.reverse() };
  } catch (error) {
    return { ...NO_HISTORY, obstacle: messageOf(error) };
  }
}

/** The text of a file at HEAD: empty if it is new, and undefined if git fails. */
export async function committedText(host: Host, file: SourceFile): Promise<string | undefined> {
  try {
    const newest = await (await historyOf(host)).versionsOf(file).next();
    return newest.done ? '' : newest.value.file.text;
  } catch {
    return undefined;
  }
}
