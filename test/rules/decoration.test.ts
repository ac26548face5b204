/** Decorates the failing case of each rule about a document, and checks that the fault still shows. */

import assert from 'node:assert/strict';
import fc from 'fast-check';
import { checkProject } from '../../src/core/service/check';
import { open } from '../support/projects';
import { CASES } from './cases';
import { afterSteps } from './harness';

const HEADING = /^(#{2,6}) (.*\S)$/gm;
const SUPPRESSION =
  '<!-- specwarden-disable-line audit/thresholds -- e.g. see the spec, formerly FR-99 TBD -->';

const headings = (decorate) => (text) =>
  text.replace(HEADING, (_, marks, title) => decorate(marks, title));
const writtenLines = (decorate) => (text) =>
  text.replace(/^(?!\|? ?:?-{1,}).*\w.*$|^- .*/gm, decorate);

const DECORATIONS = {
  'emoji before headings': headings((marks, title) => `${marks} 📋 ${title}`),
  'emoji after headings': headings((marks, title) => `${marks} ${title} ⚠️`),
  'numbered headings': headings(
    (marks, title) => `${marks} ${marks.length === 2 ? '3.' : '3.1'} ${title}`,
  ),
  anchors: headings((marks, title) => `${marks} ${title} {#here}`),
  'bold headings': headings((marks, title) => `${marks} **${title}**`),
  'notes after headings': (text) => text.replace(/^## .*\S$/gm, '$& (for review)'),
  'bold lines for headings': (text) => text.replace(/^## ([^*\n]*)$/gm, '**$1**'),
  'underscores for bold': (text) => text.replace(/(?<!\w)\*\*([^*_\n]+)\*\*(?!\w)/g, '__$1__'),
  'other bullets': (text) => text.replace(/^( *)- /gm, '$1+ '),
  'escaped boxes': (text) => text.replace(/^( *[-+] )\[([ x])\]/gm, '$1\\[$2\\]'),
  'odd hyphens': (text) =>
    text.replace(/\b[A-Z]{1,4}(?:-\d[\d.]*)+(?![\w-]*\.md)/g, (id) => id.replaceAll('-', '\u2011')),
  'odd spaces': (text) => text.replace(/(?<=[a-z:]) (?=\w)/g, '\u00a0'),
  'a suppression on each line': writtenLines((line) =>
    line.replace(/(?: \|)?$/, ` ${SUPPRESSION}$&`),
  ),
  'a suppression above each line': writtenLines((line) => `${SUPPRESSION}\n${line}`),
};

/** A bold line with nothing under it is emphasis, and no longer a heading. */
const CHANGES_MEANING = { 'prd/empty-heading': 'bold lines for headings' };

/** Front matter is YAML, and a code fence is quoted as it is. */
function decorated(text, names) {
  return text
    .split(/(^---\n[^]*?\n---\n|```[^]*?```)/)
    .map((part, index) =>
      index % 2 ? part : names.reduce((each, name) => DECORATIONS[name](each), part),
    )
    .join('');
}

async function rulesIn(sandbox) {
  const { findings } = await checkProject(open(sandbox));
  return findings.map(({ rule }) => rule).filter((rule) => !rule.startsWith('suppression/'));
}

describe('decorating a document', () => {
  const ALL = Object.keys(DECORATIONS);
  const cases = Object.entries(CASES)
    .filter(([id]) => /^(?:adr|audit|id|prd|triage)\//.test(id))
    .flatMap(([id, list]) => list.map((each) => [id, each]))
    .filter(([, { file, failingHost }]) => file?.endsWith('.md') && !failingHost);
  const choices = fc.sample(fc.subarray(ALL, { minLength: 3 }), cases.length);

  for (const [index, [id, ruleCase]] of cases.entries())
    it(`does not hide ${id} at ${JSON.stringify(ruleCase.marks)}`, async () => {
      const { project, file, fails = [] } = ruleCase;
      const sandbox = afterSteps(project(ruleCase), file, fails);
      const [text, before] = [sandbox.read(file), await rulesIn(sandbox)];
      const names = choices[index].filter((name) => name !== CHANGES_MEANING[id]);
      const after = await rulesIn(sandbox.write({ [file]: decorated(text, names) }));
      // A finding may give way to one about the decoration itself, such as an unexplained edit.
      const isReplaced = after.some((rule) => !before.includes(rule));
      const lost = before.filter((rule) => !after.includes(rule));
      assert.deepEqual(isReplaced ? [] : lost, [], names.join(', '));
    });
});
