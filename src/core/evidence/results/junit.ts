/** Reads JUnit XML. The format has no standard, so this keeps all that a runner may use to name a test. */

import sax from 'sax';
import { memoize } from '../../memoize';
import type { Location } from '../../text/position';
import type { Problem } from '../../text/problem';
import type { SourceFile } from '../../text/sourceFile';
import { messageOf, oneLine } from '../../text/wording';

export type Outcome = 'passed' | 'failed' | 'skipped';

/** One `<testcase>`: a test, or one row of a parametrised test. */
export interface ReportedCase {
  readonly name: string;
  readonly classname: string;
  /** The names of the `<testsuite>` elements around it, outermost first. */
  readonly suites: readonly string[];
  /** The cases of one outermost suite share a number. A case in no suite has its own. */
  readonly block: number;
  /** The test's file, where an attribute gives it. */
  readonly file: string | undefined;
  readonly outcome: Outcome;
  /** The first line of the reason for a failure. */
  readonly message: string | undefined;
  readonly offset: number;
}

export interface TestReport {
  readonly file: SourceFile;
  readonly cases: readonly ReportedCase[];
  /** node:test writes a test that has subtests as a suite, and a failure of its own only in the total. */
  readonly hasUnlistedFailures: boolean;
}

/** A report, or the reason that a file is none. */
export interface ReportReading {
  readonly report?: TestReport;
  readonly problem?: Problem;
  /** It is XML of another kind, such as a coverage report. */
  readonly isOtherXml?: boolean;
}

type Attributes = Readonly<Partial<Record<string, string>>>;
type OpenCase = { -readonly [Key in keyof ReportedCase]: ReportedCase[Key] };

const DEEPEST_NESTING = 100;
const LONGEST_MESSAGE = 200;
/** With its escape character as it is, as an entity, or as pytest spells it. */
const COLOUR_CODE = /(?:\p{Cc}|&#27;|&?#x1B;?)\[[\d;]*m/giu;
const FAILURES = new Set(['failure', 'error']);
/** A few runners give the outcome in a `status` attribute alone, each in words of its own. */
const SKIPPED_STATUS =
  /skip|disabled|not.?run|untested|pending|ignored|todo|undefined|incomplete|xfail/i;
const FAILED_STATUS = /fail|error|broken|panic|abort|interrupt|timed?.?out/i;

class OtherXml extends Error {}

export const readReport = memoize((file: SourceFile): ReportReading => {
  const reader = new JunitReader();
  try {
    return { report: { file, ...reader.read(file.text) } };
  } catch (error) {
    const cause = (messageOf(error).split('\n', 1)[0] ?? '').replace(/\.$/, '');
    const message = `This test report cannot be read: ${cause}. Run the tests again, with a JUnit reporter.`;
    const location = locateAt(file, reader.offset);
    return { problem: { location, message }, isOtherXml: error instanceof OtherXml };
  }
});

export function locateAt(file: SourceFile, offset: number): Location {
  return file.locate({ start: offset, end: offset });
}

class JunitReader {
  /** Strict. It expands no entity that a file declares. */
  readonly #parser = sax.parser(true);
  readonly #cases: OpenCase[] = [];
  readonly #open: { name: string; attributes: Attributes }[] = [];
  #current: OpenCase | undefined;
  #blocks = 0;
  #roots = 0;
  #statedFailures = 0;
  offset = 0;

  read(text: string): Omit<TestReport, 'file'> {
    const parser = this.#parser;
    parser.onopentag = ({ name, attributes }) =>
      this.#enter(plainName(name), attributes as Attributes);
    parser.onclosetag = () => this.#leave();
    parser.ontext = parser.oncdata = (content) => this.#readText(content);
    parser.oncomment = (comment) => {
      const total = /^ ?(?:fail|cancelled) (\d+) ?$/.exec(comment)?.[1];
      this.#statedFailures += Number(total ?? 0);
    };
    parser.ondoctype = (doctype) => {
      if (doctype.includes('<!ENTITY')) this.#fail('it declares entities, which are not expanded');
    };
    parser.onerror = ({ message }) => {
      // Runners write the colour codes in a failure's message as `&#27;`, which XML forbids.
      if (message.startsWith('Invalid character entity')) return void parser.resume();
      const isCutShort = parser.position >= text.length && this.#open.length > 0;
      this.#fail(isCutShort ? 'it is cut short' : `it is not well-formed XML. ${message}`);
    };
    parser.write(text).close();
    if (this.#roots === 0) throw new Error('it is empty');
    const failed = this.#cases.filter(({ outcome }) => outcome === 'failed');
    return { cases: this.#cases, hasUnlistedFailures: this.#statedFailures > failed.length };
  }

  #enter(name: string, attributes: Attributes): void {
    this.offset = this.#parser.startTagPosition - 1;
    const depth = this.#open.push({ name, attributes });
    if (depth > DEEPEST_NESTING)
      throw new Error(`its elements nest deeper than the limit of ${DEEPEST_NESTING}`);
    if (depth === 1) this.#enterRoot(name);
    if (depth <= 2 && this.#open[0]?.name === 'testsuites') this.#blocks++;
    if (name === 'testcase') this.#cases.push((this.#current = this.#newCase(attributes)));
    else if (this.#current && this.#open.at(-2)?.name === 'testcase')
      readDetail(this.#current, name, attributes);
  }

  #enterRoot(name: string): void {
    if (this.#roots++ > 0) throw new Error('it has a second root element');
    if (name !== 'testsuites' && name !== 'testsuite')
      throw new OtherXml(`it begins with <${name}>, and not with <testsuites> or <testsuite>`);
  }

  #newCase({ name = '', classname = '', file, status = '' }: Attributes): OpenCase {
    const suites = this.#open.filter((element) => element.name === 'testsuite');
    return {
      name,
      classname,
      suites: suites.map(({ attributes }) => attributes.name ?? ''),
      block: this.#blocks,
      file: file ?? suites.findLast(({ attributes }) => attributes.file)?.attributes.file,
      outcome: outcomeOf(status),
      message: undefined,
      offset: this.offset,
    };
  }

  #leave(): void {
    if (this.#open.pop()?.name === 'testcase') this.#current = undefined;
  }

  #readText(content: string): void {
    if (this.#current && FAILURES.has(this.#open.at(-1)?.name ?? ''))
      this.#current.message ??= firstLine(content);
  }

  #fail(cause: string): never {
    this.offset = Math.max(0, this.#parser.position - 1);
    throw new Error(cause);
  }
}

/** A failure that was missed for its prefix or its capitals would count as a pass. */
function plainName(element: string): string {
  return element.slice(element.indexOf(':') + 1).toLowerCase();
}

function outcomeOf(status: string): Outcome {
  if (SKIPPED_STATUS.test(status)) return 'skipped';
  return FAILED_STATUS.test(status) ? 'failed' : 'passed';
}

function readDetail(reported: OpenCase, element: string, { message = '' }: Attributes): void {
  if (FAILURES.has(element)) {
    reported.outcome = 'failed';
    reported.message ??= firstLine(message);
  } else if (element === 'skipped' && reported.outcome === 'passed') reported.outcome = 'skipped';
}

function firstLine(text: string): string | undefined {
  const [line = ''] = text.trimStart().slice(0, LONGEST_MESSAGE).split('\n', 1);
  return oneLine(line.replace(COLOUR_CODE, '').replace(/\p{Cc}/gu, ' ')) || undefined;
}
