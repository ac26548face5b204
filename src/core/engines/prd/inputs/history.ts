import { shortSha } from '../../../history/commitGraph';
import { historyOf } from '../../../history/history';
import { memoize } from '../../../memoize';
import type { Host } from '../../../project/ports';
import { isPublished } from '../../../specs/prd/fields';
import type { SourceFile } from '../../../text/sourceFile';
import { messageOf } from '../../../text/wording';

/** An earlier version of a PRD, and its name in messages. */
export interface NamedVersion {
  readonly file: SourceFile;
  readonly name: string;
}

/** The earlier versions of a PRD in git. */
export interface PrdHistory {
  /** The newest version that differs from the current text, so committing changes no verdict. */
  readonly prior?: NamedVersion;
  /** The newest published version that differs from the current text. */
  readonly published?: NamedVersion;
  /** Whether any committed version was published, including the current one. */
  readonly wasPublished: boolean;
  /** Why the history could not be read. Undefined for a file that is simply new. */
  readonly obstacle?: string;
}

export const NO_HISTORY: PrdHistory = { wasPublished: false };

/** Blank lines and trailing spaces do not count as a new version. */
const normalizedText = memoize(({ text }: SourceFile) =>
  text
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n'),
);

export async function readPrdHistory(host: Host, file: SourceFile): Promise<PrdHistory> {
  let prior: NamedVersion | undefined;
  let wasPublished = false;
  try {
    for await (const { commit, file: version } of (await historyOf(host)).versionsOf(file)) {
      wasPublished ||= isPublished(version);
      if (!commit || normalizedText(version) === normalizedText(file)) continue;
      const earlier = { file: version, name: `${shortSha(commit)}:${version.path}` };
      prior ??= earlier;
      if (isPublished(version)) return { prior, published: earlier, wasPublished };
    }
    return { prior, wasPublished };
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
