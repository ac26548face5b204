import type { Citation } from '../specs/model';
import type { Range, Span } from '../text/position';

/** What one version of a test file says. Plain data, so that it can be cached. */
export interface TestFile {
  /** In order of position, so a group comes before its tests. */
  readonly tests: readonly TestCase[];
  /** Comments and annotations: the text that is not a test's code. */
  readonly notes: readonly Span[];
  readonly malformedTags: readonly MalformedTag[];
}

/**
 * - `test`: what a runner collects and reports, even if it then skips it;
 * - `group`: a class, module, `describe` or feature;
 * - `helper`: any other function;
 * - `file`: the file as a whole.
 */
export type TestKind = 'test' | 'group' | 'helper' | 'file';

/** Whatever can carry a tag. */
export interface TestCase {
  /** `path#Qualified.name`, unique in the project. A second test of one name ends in `~2`. */
  readonly id: string;
  readonly kind: TestKind;
  /** Outermost first. Empty for the file. */
  readonly names: readonly string[];
  /** From the first note above it to its end. */
  readonly span: Span;
  readonly nameSpan: Span;
  readonly body: Span;
  /** The rows that a parametrised test runs on. Like its body, they say what it checks. */
  readonly cases: readonly Span[];
  readonly tags: readonly WrittenTag[];
  /** Whether it is marked as a test, in a language that keeps tests inside source files. */
  readonly isInlineTest: boolean;
}

export interface WrittenTag {
  readonly citation: Citation;
  /** From `@covers` to the end of its list. */
  readonly range: Range;
  /** A decorator inside a test's body is something that the test exercises. */
  readonly isFixture: boolean;
}

export interface MalformedTag {
  /** What is written in place of an id. */
  readonly id: string;
  readonly range: Range;
}
