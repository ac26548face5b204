import { shortSha } from '../../../history/commitGraph';
import { historyOf } from '../../../history/history';
import { memoize } from '../../../memoize';
import type { Host } from '../../../project/ports';
import { isPublished } from '../../../specs/prd/fields';
import type { SourceFile } from '../../../text/sourceFile';
import { messageOf } from '../../../text/wording';

/** An earlier text, and what to call it in a remedy. */
export interface NamedVersion {
  readonly file: SourceFile;
  readonly name: string;
}

/** What git remembers of a PRD. */
export interface GitPast {
  /** The newest version that differs from today's text, so that a commit changes no verdict. */
  readonly prior?: NamedVersion;
  /** The newest published version that differs from today's text. */
  readonly published?: NamedVersion;
  /** Whether any version was published, today's included if it is committed. */
  readonly wasPublished: boolean;
  /** Why there is nothing to tell, when that is not simply because the file is new. */
  readonly obstacle?: string;
}

export const NO_PAST: GitPast = { wasPublished: false };

/** Blank lines and spaces at line ends make no new version. */
const bareText = memoize(({ text }: SourceFile) =>
  text
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n'),
);

export async function readGitPast(host: Host, file: SourceFile): Promise<GitPast> {
  let prior: NamedVersion | undefined;
  let wasPublished = false;
  try {
    for await (const { commit, file: version } of (await historyOf(host)).versionsOf(file)) {
      wasPublished ||= isPublished(version);
      if (!commit || bareText(version) === bareText(file)) continue;
      const earlier = { file: version, name: `${shortSha(commit)}:${version.path}` };
      prior ??= earlier;
      if (isPublished(version)) return { prior, published: earlier, wasPublished };
    }
    return { prior, wasPublished };
  } catch (error) {
    return { ...NO_PAST, obstacle: messageOf(error) };
  }
}

/** The text of a file at HEAD: empty if it is new, and undefined if git cannot say. */
export async function committedText(host: Host, file: SourceFile): Promise<string | undefined> {
  try {
    const newest = await (await historyOf(host)).versionsOf(file).next();
    return newest.done ? '' : newest.value.file.text;
  } catch {
    return undefined;
  }
}
