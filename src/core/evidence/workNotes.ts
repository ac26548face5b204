/** What task lists and File Lists say about where a feature's work is. */

import { only, unique } from '../collections';
import { withoutComments } from '../markdown/plainText';
import type { Passage } from '../markdown/prose';
import { memoize } from '../memoize';
import type { Project } from '../project/project';
import { featuresOf } from '../specs/formats';
import { baseName, folderOf, isWithin, normalizePath, stemOf } from '../text/paths';
import type { SourceFile } from '../text/sourceFile';
import type { PathIndex } from './named/pathIndex';

/** One task, or one entry of a story's File List. */
export interface WorkNote {
  readonly isTask: boolean;
  /** Counts from 1. */
  readonly line: number;
  readonly isDone: boolean;
  /** As they are written. A task that names no file has those of its parent. */
  readonly paths: readonly string[];
  /** The words that it writes as code, which may name definitions in those files. */
  readonly names: readonly string[];
}

const PATH_LIKE = /(?:[\p{L}\p{N}_@$+./\\[\]-]|\([\w-]{1,30}\)\/)+/gu;
const FILE_NAME = /[\p{L}\p{N}_\]]\.[a-z][a-z\d]{0,9}$/u;
/** Words that make the path after them an example or a source, and not a place of work. */
const ASIDE =
  /\b(?:e\.g\.|such as|like|per|see|from|not|never|instead of|similar to|follow(?:ing|s)?|mirror(?:ing|s)?|based on|as in|patterns? (?:in|of))[ ,:(`*]{1,4}$/i;
const CODE_WORD = /`[^`\n]{1,200}`|[\w$]{1,100}\(|\b\w{1,50}(?:_|[a-z][A-Z])\w{0,50}/g;
/** As `adk_adapter` or `UserCard`. Many folders have a `models.py` or an `index.ts`. */
const SEVERAL_WORDS = /[a-z\d](?:[-_][a-z]|[A-Z])/;

/** The notes of each file that has a task list. */
export const workNotesOf = memoize(
  (project: Project): ReadonlyMap<SourceFile, readonly WorkNote[]> =>
    new Map(
      featuresOf(project).flatMap(({ list, story }) => {
        if (!list) return [];
        const { file, tasks } = list;
        const notes: WorkNote[] = [];
        for (const { passages, location, isDone, parent = -1 } of tasks) {
          const { paths, names } = read(passages);
          const inherited = paths.length > 0 ? paths : (notes[parent]?.paths ?? []);
          const line = location.range.start.line + 1;
          notes.push({ isTask: true, line, isDone, paths: inherited, names });
        }
        for (const entry of story?.fileList ?? []) {
          const line = file.lineAt(entry.start).index + 1;
          notes.push({ isTask: false, line, isDone: true, ...read([entry]) });
        }
        return [[file, notes] as const];
      }),
    ),
);

/** The files that a note means. Where several would fit one path, none is guessed. */
export function filesMeantBy({ paths, isDone }: WorkNote, index: PathIndex): string[] {
  return paths.flatMap((written) => {
    const meant = index.meantBy(written);
    // The file of an open task may not exist yet, so only finished work can have moved.
    return only(meant.length === 0 && isDone ? movesOf(written, index) : meant) ?? [];
  });
}

/** Where a file that is gone may be now: further down its folder, or anywhere if its name is rare. */
function movesOf(written: string, index: PathIndex): string[] {
  const isRare = SEVERAL_WORDS.test(stemOf(written));
  return index
    .namesakesOf(written)
    .filter((path) => baseName(path) === baseName(written))
    .filter((path) => isRare || isWithin(folderOf(written), path));
}

function read(passages: readonly Passage[]): Pick<WorkNote, 'paths' | 'names'> {
  const text = withoutComments(passages.map((passage) => passage.text).join('\n'))
    // A formatter escapes underscores, and turns `__init__` into `**init**`.
    .replaceAll('\\_', '_')
    .replace(/\/\*\*(\w+)\*\*/g, '/__$1__')
    .replace(/~~[^~]+~~|https?:\/\/\S+/g, ' ');
  const paths = [...text.matchAll(PATH_LIKE)].flatMap(({ 0: word, index }) => {
    const path = word.replace(/^\[(?![^/]{0,60}\]\/)|[.\]]{1,3}$/g, '');
    const isAside = (): boolean => ASIDE.test(text.slice(Math.max(0, index - 20), index));
    return FILE_NAME.test(path) && !isAside() ? normalizePath(path) : [];
  });
  const withoutPaths = text.replace(PATH_LIKE, (word) => (word.includes('/') ? '' : word));
  const names = (withoutPaths.match(CODE_WORD) ?? []).flatMap(
    (code) => code.match(/[\w$]+/g) ?? [],
  );
  return { paths: unique(paths), names: unique(names) };
}
