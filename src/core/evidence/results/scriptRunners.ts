/** How the runners of JavaScript name a test in a report. */

import { languageOf } from '../../languages';
import type { ReportedCase } from './junit';
import { spaced } from './titles';

/** One way to read a case as a full title. */
export interface Reading {
  readonly title: string;
  /** What stands between the title of a group and that of its member. */
  readonly separator: string;
}

const NESTED = ' > ';

export function isFromNode({ classname }: ReportedCase): boolean {
  return classname === 'test';
}

export function isFromJest({ classname, name }: ReportedCase): boolean {
  return classname === name;
}

/** vitest gives the path as the class name. node:test gives one only for a file that fails to load. */
export function pathOf(reported: ReportedCase): string | undefined {
  const { file, classname, name, suites, outcome } = reported;
  if (file !== undefined) return file;
  if (isFromNode(reported))
    return outcome === 'failed' && /^(?:\/|\w:\\)/.test(name) && languageOf(name)
      ? name
      : undefined;
  // A title of jest's may end in ".js" too.
  const isTitle = isFromJest(reported) && suites.at(-1) !== classname;
  return !isTitle && languageOf(classname) ? classname : undefined;
}

/** The likeliest first. */
export function readingsOf(reported: ReportedCase): Reading[] {
  const { name, classname, suites } = reported;
  const reading = (title: string, separator: string): Reading => ({
    title: spaced(title),
    separator,
  });
  if (isFromJest(reported)) return [reading(name, ' ')];
  if (isFromNode(reported)) {
    // Node escapes quotes twice. A subtest that a helper declares counts for the test around it.
    const names = [...suites, name].map((each) => each.replaceAll('&quot;', '"'));
    return names.map((_, dropped) =>
      reading(names.slice(0, names.length - dropped).join(NESTED), NESTED),
    );
  }
  const qualified = reading(`${classname} ${name}`, ' ');
  if (pathOf(reported) === undefined && !name.endsWith(classname)) return [qualified];
  return [reading(name.replaceAll(' › ', NESTED), NESTED), reading(name, ' '), qualified];
}

/** The same for the cases of one group. Undefined at the top, and where titles run together. */
export function groupTitleOf(reported: ReportedCase): string | undefined {
  const [{ title, separator } = { title: '', separator: '' }] = readingsOf(reported);
  const end = separator === NESTED ? title.lastIndexOf(NESTED) : -1;
  return end < 0 ? undefined : [reported.block, reported.classname, title.slice(0, end)].join();
}
