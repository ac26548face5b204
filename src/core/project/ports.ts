/** Everything the core needs from the outside world. `src/node` provides it on Node. */

import type { Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';

export interface Host {
  readonly files: Files;
  readonly readCode: ReadCode;
  readonly cache: Cache;
  /** The history of HEAD. Rejects, with the cause, when there is none to read. */
  readonly repository: () => Promise<Repository>;
  readonly revisions: Revisions;
  /** Milliseconds since the epoch. Only uncommitted work is dated with it. */
  readonly now: () => number;
  /** Files or folders of test reports that the user gave, in place of the configured ones. */
  readonly testReports?: readonly string[] | undefined;
  /** Set only when the user has asked for the tracker, or has chosen a file with its issues. */
  readonly tracker?: Tracker | { readonly path: string };
  /** True when one file is checked by itself. Files beside it can be read, but are not listed. */
  readonly isLoneFile?: boolean;
}

/** A tracker's open issues, or why they could not be had. */
export type Tracker = { readonly source: string } & (
  | {
      readonly issues: readonly TrackerIssue[];
      /** Set when the list stops at a usual limit, and so may lack issues. */
      readonly cutShortAt?: number | undefined;
      /** Set on an answer that was kept from an earlier session. */
      readonly isOutdated?: boolean;
    }
  | { readonly failure: string }
);

/** A field is undefined when the list did not include it. */
export interface TrackerIssue {
  readonly number: number;
  /** `owner/name`. */
  readonly repository?: string | undefined;
  readonly title: string;
  readonly labels: readonly string[];
  readonly body: string | undefined;
  readonly assignees: readonly string[] | undefined;
  readonly milestone: string | undefined;
}

/** Paths are relative to the project root. */
export interface Files {
  /** Undefined when there is no such file. Throws when there is one but it cannot be read. */
  read(path: string): SourceFile | undefined;
  /** Leaves out links to folders. A folder that cannot be listed is empty, and `onFault` gets the cause. */
  list(folder: string, onFault?: (cause: string) => void): readonly FolderEntry[];
  /** When a file was last written, in milliseconds since the epoch. Undefined if it is not saved. */
  changedAt(path: string): number | undefined;
  /** The files whose text in an editor is not what the disk has. */
  unsavedPaths?(): readonly string[];
  /** Where the repository may have ignore files above the root, nearest first. */
  outerIgnoreFiles(): readonly OuterIgnoreFile[];
  readonly gitIgnores: GitIgnores;
}

/** Git's own word on what it ignores, which is never a tracked file. Undefined if it cannot say. */
export interface GitIgnores {
  /** Relative to the folder, and without the repositories inside it. A whole folder ends in `/`. */
  listIn(folder: string): readonly string[] | undefined;
  /** The path need not exist. */
  matches(path: string): boolean | undefined;
}

export interface OuterIgnoreFile {
  readonly path: string;
  readonly rootFromThere: string;
}

export interface FolderEntry {
  readonly name: string;
  readonly isFolder: boolean;
}

/** Runs a reader on whichever thread is free. Readers that are asked for together share a parse. */
export type ReadCode = <Facts>(reader: CodeReader<Facts>, file: SourceFile) => Promise<Facts>;

export interface CodeReader<Facts> {
  /** Names its entries in the cache, and the reader itself on another thread. */
  readonly kind: string;
  read(file: SourceFile, syntax: Syntax): Promise<Facts>;
}

export interface Syntax {
  /** Parses a text and gives the matches of a tree-sitter query, or rejects with `TooSlowToParse`. */
  match(grammar: string, query: string, text: string): Promise<SyntaxMatch[]>;
}

export class TooSlowToParse extends Error {
  override readonly message =
    'parsing it takes far too long, as it does when a file is mostly syntax errors';
}

/** Spans by capture name. */
export type SyntaxMatch = Partial<Record<string, Span>>;

/** Keeps plain data between runs. Losing it costs time and changes no result. */
export interface Cache {
  /**
   * The key must hold everything that the value depends on. A stored value comes back at once, so
   * await the result if `compute` is asynchronous.
   */
  remember<Value>(key: CacheKey, compute: () => Value): Value | Awaited<Value>;
}

export type CacheKey = readonly [kind: string, ...inputs: CacheInput[]];

/** A file stands for its path and its text. */
export type CacheInput = string | SourceFile;

/** Paths are relative to the top of the repository. */
export interface Repository {
  /** The project root's place in the repository: empty, or a folder. */
  readonly projectFolder: string;
  /** HEAD first, and every commit before its parents. */
  readonly commits: readonly Commit[];
  /** While a merge is under way: the commits that it brings in, in the same order. */
  readonly incoming: readonly Commit[];
  /** For each step, the files that it changed among those that the pathspec selects. */
  changedFiles(steps: readonly Step[], pathspec: string): Promise<ChangedFile[][]>;
  /** The path that an added file was moved from, if it was. */
  movedFrom(addition: FileChange): Promise<string | undefined>;
  readBlob(id: string): Promise<string>;
  /** The submodule, or other repository inside this one, that a path lies in. */
  submoduleAround(path: string): string | undefined;
  /** The file of HEAD whose path differs from this one only in case or Unicode form, if any. */
  otherSpellingOf(path: string): Promise<string | undefined>;
  /** The files of HEAD that are gone from the working tree. */
  deletedPaths(): Promise<readonly string[]>;
  /** For each line of the file at a commit, the id of the commit that wrote it. */
  blame(commit: string, path: string): Promise<readonly string[]>;
}

/**
 * Other versions of the project. Paths are relative to the project root, and pathspecs choose the
 * files. Unlike `Repository`, this works in a shallow clone.
 */
export interface Revisions {
  /** The id of the commit that a user's words name, if any. */
  resolve(revision: string): Promise<string | undefined>;
  /** Undefined when the commits share no history. */
  mergeBase(first: string, second: string): Promise<string | undefined>;
  /** A file's text in a commit or in the index. Undefined when it is not there. */
  read(version: string, path: string): Promise<string | undefined>;
  /** The changed lines from one commit to another, to the index or to the working tree. */
  diff(from: string | undefined, to: string, pathspecs: readonly string[]): Promise<FileDiff[]>;
  /** The changed lines of each step. */
  diffSteps(steps: readonly Step[], pathspecs: readonly string[]): Promise<FileDiff[][]>;
  /** The tracked files that differ between a commit and the working tree. */
  changedSince(commit: string): Promise<PathChange[]>;
  /** The files that differ between two commits. */
  changedIn(step: Step): Promise<PathChange[]>;
  untracked(pathspecs: readonly string[]): Promise<string[]>;
  /** The history that ends at a commit. */
  historyAt(commit: string): Promise<Repository>;
}

/** The two versions that are not commits. */
export const [WORKING_TREE, INDEX] = ['working', 'staged'] as const;

/** A commit and one of its parents. A first commit has none. */
export interface Step {
  readonly commit: string;
  readonly parent: string | undefined;
}

/** A side is undefined where the file was added or deleted. */
export interface PathChange {
  readonly path?: string | undefined;
  readonly oldPath?: string | undefined;
}

export interface FileDiff extends PathChange {
  readonly hunks: readonly Hunk[];
}

/** Lines count from 0. */
export type Hunk = readonly [oldFrom: number, removed: number, from: number, added: number];

export interface Commit {
  readonly id: string;
  readonly parents: readonly string[];
  /** The committer date, in milliseconds since the epoch. */
  readonly time: number;
  /** The author date, which a rebase or a cherry-pick keeps. */
  readonly authorTime: number;
  /** After `.mailmap`. */
  readonly author: string;
  readonly subject: string;
  /** `Key: value` lines. */
  readonly trailers: readonly string[];
}

export interface ChangedFile {
  readonly path: string;
  readonly isAddition: boolean;
  /** The content afterwards. Undefined when the file was deleted. */
  readonly blob?: string | undefined;
}

export type FileChange = Step & ChangedFile;
