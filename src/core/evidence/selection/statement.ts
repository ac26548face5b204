/** What a top-level statement declares, and every word by which it may use another. Plain data. */

import type { WordList } from './words';

export interface Statement {
  /** A member that is written apart from its type, as in Go or Rust, declares that type. */
  readonly names: readonly string[];
  /** Supertypes through which it may be used without being named. */
  readonly contracts?: readonly string[];
  /** 1-based. */
  readonly line: number;
  /** Of its code without the comments. */
  readonly digest: string;
  /** Of the part that runs on load. Absent if that part calls nothing. */
  readonly loadDigest?: string;
  readonly members?: readonly Member[];
  readonly imports?: readonly Dependency[];
  /** Its identifiers, also those inside strings, since code can be looked up by name. */
  readonly words: WordList;
  /** The words in calls that run as soon as the file is loaded. */
  readonly wordsRunOnLoad?: WordList;
  /** The imported names that it uses as values, and not only to pick a member from. */
  readonly passedImports?: WordList;
  /** The file and folder names that its strings may hold. */
  readonly pathParts?: WordList;
  readonly traits: readonly Trait[];
}

export type Trait =
  | 'effect'
  | 'type'
  | 'entry'
  | 'syntax-error'
  | 'inline-test'
  | 'computed-import'
  | 'starts-process'
  | 'drives-application';

export interface Member {
  readonly name: string;
  readonly line: number;
  readonly digest: string;
  /** Its own type names it, or it may be called without being named. */
  readonly isUsedWithin: boolean;
}

export interface Dependency {
  /** As written. Absent where a name of the same file is exported or renamed. */
  readonly module?: string | undefined;
  /** The name that it takes. Absent for the whole module. */
  readonly taken?: string | undefined;
  /** The name that it binds. Absent where a string names the module, as in `require`. */
  readonly local?: string;
  /** It is inside a function, so it loads nothing until that runs. */
  readonly isDeferred?: boolean;
}
