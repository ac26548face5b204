/** Which tests a change may affect. Plain data. All text in it is plain text, with no markup. */

export interface TestSelection {
  /** Tests that changed, or that name changed code. Each one's file is also in `files`. */
  readonly direct: readonly DirectTest[];
  /** The safe set: every test file that may be affected, the nearest to the change first. */
  readonly files: readonly SelectedFile[];
  /** Set when the only safe answer is every test, to a sentence on why. `files` then has them all. */
  readonly allBecause: string | undefined;
  /** How many test files the project has. */
  readonly testFileCount: number;
  /** What runs `files` from the project's root: one command for each runner and package. */
  readonly commands: readonly TestCommand[];
  /** The production code that was edited and is still there, without types. */
  readonly changed: readonly ChangedSymbol[];
  /** Those of them that no test reaches, even through other code. */
  readonly unreached: readonly ChangedSymbol[];
}

export interface SelectedFile {
  readonly path: string;
  /** A phrase whose subject is the file, such as "uses lend, which depends on dueDate". */
  readonly why: string;
  /** The nearest edit of production code that it may be affected by: a name, or a path. */
  readonly reaches?: string | undefined;
}

export interface DirectTest extends Omit<SelectedFile, 'reaches'> {
  /** The titles of its groups, and then its own. */
  readonly names: readonly string[];
  /** 1-based. */
  readonly line: number;
}

export interface TestCommand {
  /** Such as `pytest` or `vitest`. */
  readonly runner: string;
  /** Quoted for a POSIX shell. */
  readonly command: string;
}

export interface ChangedSymbol {
  readonly path: string;
  /** `name`, or `Type.member`. */
  readonly name: string;
  /** 1-based. */
  readonly line: number;
  /** Other production code declares this name too. */
  readonly hasNamesake: boolean;
}

/** Code that someone means to change. A `CodeSymbol` of the graph is one. */
export interface SelectionTarget {
  readonly path: string;
  /** A qualified name, such as `Shelf.take`. Without one, or with an unknown one, the whole file. */
  readonly name?: string | undefined;
}
