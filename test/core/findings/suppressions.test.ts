import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { suppressionFixes } from '../../../src/core/findings/suppressions';
import { checkProject } from '../../../src/core/service/check';
import { demoProject } from '../../support/demo';
import { CODE_TESTS, RETURNS_PRD, SPRINT_PROPOSAL, TRIAGE_REPORT } from '../../support/demoPaths';
import { applyFixes, madr, nygard } from '../../support/plainAdrs';
import { applyEdits, DRAFT, edited, PRD, projectWithPrd } from '../../support/prds';
import { check, folderWith, open, THRESHOLDS } from '../../support/projects';

const ADR = 'doc/adr/0001-oil.md';
/** Words that many rules would mark, were they the document's own. */
const REASON =
  'The user shall be told quickly, previously via Redis: see Risks, FR-09, TBD, #31, 73% skipped';
const BAD_DATE = nygard(1).replace('2026-03-02', 'soon');
const comment = (scope, rest = 'adr/date -- Not known yet') =>
  `<!-- specwarden-disable-${scope} ${rest} -->`;

async function outcome(text) {
  const { findings, suppressed } = await check(folderWith({ [ADR]: text }));
  return [findings.map(({ rule }) => rule), suppressed];
}

describe('suppressions', () => {
  for (const [where, text] of [
    ['on the line', BAD_DATE.replace('soon', `soon ${comment('line')}`)],
    ['above it, past a blank line', BAD_DATE.replace('Date:', `${comment('next-line')}\n\nDate:`)],
    ['for the file', `${BAD_DATE}\n${comment('file')}\n`],
    [
      'with CRLF',
      BAD_DATE.replace('Date:', `${comment('next-line')}\n\nDate:`).replaceAll('\n', '\r\n'),
    ],
    ['in capitals', `${BAD_DATE}\n${comment('file').toUpperCase()}\n`],
    [
      'in front matter',
      madr().replace('2026-03-02', 'soon # specwarden-disable-line adr/date -- Not known'),
    ],
  ])
    it(`work ${where}, and are counted`, async () =>
      assert.deepEqual(await outcome(text), [[], 1]));

  for (const [fault, text, expected] of [
    [
      'has no reason',
      `${BAD_DATE}\n${comment('file', 'adr/date')}\n`,
      ['adr/date', 'suppression/invalid'],
    ],
    [
      'names no rule',
      `${BAD_DATE}\n${comment('file', '-- All of it')}\n`,
      ['adr/date', 'suppression/invalid'],
    ],
    [
      'misspells the rule',
      `${BAD_DATE}\n${comment('file', 'adr/dat -- Why')}\n`,
      ['adr/date', 'suppression/invalid'],
    ],
    [
      'has no scope',
      `${BAD_DATE}\n<!-- specwarden-disable adr/date -- Why -->\n`,
      ['adr/date', 'suppression/invalid'],
    ],
    ['is on another line', `${BAD_DATE}\n${comment('line')}\n`, ['adr/date', 'suppression/unused']],
    ['is an example in a fence', `${BAD_DATE}\n\`\`\`\n${comment('file')}\n\`\`\`\n`, ['adr/date']],
    ['is an example in a line', `${BAD_DATE}\nWrite \`${comment('file')}\`.\n`, ['adr/date']],
  ])
    it(`hide nothing when one ${fault}`, async () =>
      assert.deepEqual(await outcome(text), [expected, 0]));

  it('are not read from a string in a test', async () => {
    const sample = 'SAMPLE = """\n# specwarden-disable-file audit/covers-backfill -- Sample\n"""\n';
    const project = demoProject();
    assert.equal(
      (await check(project.write({ [CODE_TESTS]: project.read(CODE_TESTS) + sample }))).suppressed,
      0,
    );
  });

  it('offer to delete one that is unused', async () => {
    const project = folderWith({ [ADR]: nygard(1).replace('-02', `-02 ${comment('line')}`) });
    assert.equal((await applyFixes(project, /unused/)).read(ADR), nygard(1));
  });

  it('cannot hide that a check was not made, and are not called unused meanwhile', async () => {
    const project = demoProject();
    project.write({
      [CODE_TESTS]: `${project.read(CODE_TESTS)}# specwarden-disable-file audit/covers-backfill -- Reviewed\n`,
    });
    assert.equal((await check(project)).suppressed, 1);
    rmSync(join(project.root, THRESHOLDS));
    const { findings, exitCode } = await check(project);
    assert.deepEqual(
      [findings.filter(({ rule }) => rule.startsWith('suppression/')), exitCode],
      [[], 1],
    );
  });

  /** Takes each quick fix on each finding in turn, as a user would. */
  async function assertFixesSuppressOnlyTheirOwn(sandbox) {
    const keyOf = ({ rule, location }) => `${rule} ${location.path}:${location.range.start.line}`;
    const project = open(sandbox);
    const { findings } = await checkProject(project);
    for (const finding of findings) {
      const file = project.file(finding.location.path);
      const [onLine, inFile] = suppressionFixes(file, finding);
      for (const [{ ask }, isHidden] of [
        [onLine, (other) => keyOf(other) === keyOf(finding)],
        [inFile, (other) => other.rule === finding.rule && other.location.path === file.path],
      ]) {
        const edit = {
          range: { start: ask.position, end: ask.position },
          newText: `${ask.prefix}${REASON}${ask.suffix}`,
        };
        sandbox.write({ [file.path]: applyEdits(file.text, [edit]) });
        const after = await checkProject(open(sandbox));
        assert.deepEqual(
          after.findings.map(keyOf),
          findings.filter((other) => !isHidden(other)).map(keyOf),
          sandbox.read(file.path),
        );
      }
      sandbox.write({ [file.path]: file.text });
    }
    return findings;
  }

  it('are written by the quick fix into tables, lists, headings and tests, and change nothing else', async () => {
    const findings = await assertFixesSuppressOnlyTheirOwn(demoProject());
    const files = findings.map(({ location }) => location.path);
    assert.ok(files.includes(TRIAGE_REPORT) && files.includes(CODE_TESTS));
  }).timeout(120_000);

  it('change no other finding, even at the end of every line', async () => {
    const project = demoProject();
    const others = async () =>
      (await check(project)).findings.filter(({ rule }) => !rule.startsWith('suppression/'));
    const before = await others();
    const suppression = comment('line', `adr/date -- ${REASON}`);
    for (const path of [RETURNS_PRD, TRIAGE_REPORT, SPRINT_PROPOSAL])
      project.write({
        [path]: project.read(path).replace(/^(.*[a-z].*?)( \|)?$/gm, `$1 ${suppression}$2`),
      });
    const withoutColumns = (findings) =>
      findings.map(({ rule, line, message }) => [rule, line, message]);
    assert.deepEqual(withoutColumns(await others()), withoutColumns(before));
  });

  it('are written by the quick fix into footnotes', async () => {
    const text = `${edited(DRAFT, ['any free locker.', 'any free locker.[^1]'])}\n[^1]: [Notes](./notes/call.md)\n`;
    const findings = await assertFixesSuppressOnlyTheirOwn(projectWithPrd(text));
    const footnote = text.split('\n').length - 2;
    assert.ok(
      findings.some(
        ({ location }) => location.path === PRD && location.range.start.line === footnote,
      ),
    );
  });
});
