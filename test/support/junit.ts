import { utimesSync } from 'node:fs';
import { join } from 'node:path';

const DETAILS = { passed: '', failed: '<failure message="1 is not 2"/>', skipped: '<skipped/>' };
const escape = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

export const testCase = (classname, name, outcome = 'passed') =>
  `<testcase classname="${escape(classname)}" name="${escape(name)}">${DETAILS[outcome]}</testcase>`;

export const suite = (name, ...members) =>
  `<testsuite name="${escape(name)}">\n${members.join('\n')}\n</testsuite>`;

export const report = (...members) =>
  `<?xml version="1.0" encoding="utf-8"?>\n<testsuites>\n${members.join('\n')}\n</testsuites>\n`;

/** Dates files some minutes from now, so that no test depends on how fast files are written. */
export function touch({ root }, minutes, ...paths) {
  const time = new Date(Date.now() + minutes * 60_000);
  for (const path of paths) utimesSync(join(root, path), time, time);
}
