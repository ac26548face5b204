import assert from 'node:assert/strict';
import { prdReviewOf, renumber } from '../../../src/core/engines/prd';
import { symbolsOf } from '../../../src/core/service/symbols/symbols';
import { singlePrdAt } from '../../../src/core/specs/prd';
import { PITCH } from '../../rules/cases/prdContent';
import { applyEdits } from '../../support/prds';
import { check, cli, folderWith, open } from '../../support/projects';

const [INDEX, REQUIREMENTS, EPIC] = ['index', 'requirements', 'epic-1'].map(
  (name) => `docs/prd/${name}.md`,
);
const FILES = {
  [INDEX]:
    '# Returns Product Requirements Document (PRD)\n\n- [Goals](./goals.md)\n- [Requirements](requirements.md#functional)\n',
  'docs/prd/goals.md': '# Goals and Background Context\n\nQueues are long.\n',
  [REQUIREMENTS]:
    '---\norder: 2\n---\n# Requirements\n\n## FR1: Codes\n\nIt issues codes.\n\n## FR1: Doors\n\nIt opens doors.\n',
  [EPIC]:
    '# Epic 1: Returns\r\n\r\n## Story 1.1: Covers FR1 and FR11\r\n\r\n**Acceptance Criteria**\r\n\r\n1. A code arrives.\r\n',
};
const placesOf = ({ findings }) =>
  findings.map(({ rule, file, line, column }) => `${file}:${line}:${column} ${rule}`).sort();
const PLACES = [`${EPIC}:3:30 prd/dangling-reference`, `${REQUIREMENTS}:10:4 prd/duplicate-id`];

async function score(project, ...args) {
  return JSON.parse((await cli(project, 'prd', 'score', ...args, '--json')).stdout);
}

describe('a split PRD', () => {
  it('is one PRD, with each finding in its own file', async () => {
    const result = await check(folderWith(FILES));
    assert.deepEqual([result.checked.prd, placesOf(result)], [1, PLACES]);
  });

  it('has no part that is taken for a PRD by itself while the editor opens', () => {
    const project = open(folderWith({ ...FILES, 'docs/pitch.md': PITCH }));
    const singles = [...Object.keys(FILES), 'docs/pitch.md'].filter((path) =>
      singlePrdAt(project, path),
    );
    assert.deepEqual(singles, ['docs/pitch.md']);
  });

  it('is scored as a whole from any of its files', async () => {
    const project = folderWith(FILES);
    for (const path of [INDEX, EPIC]) {
      const report = await score(project, path);
      assert.deepEqual([report.file, report.template, placesOf(report)], [INDEX, 'bmad', PLACES]);
    }
  });

  it('has fixes that edit the part, and resolves ids across parts', async () => {
    const project = open(folderWith(FILES));
    const { findings, context } = await prdReviewOf(project, EPIC);
    const { fix } = findings.find(({ location }) => location.path === EPIC);
    assert.equal(applyEdits(FILES[EPIC], fix.edits), FILES[EPIC].replace('FR11', 'FR1'));
    const { symbol } = (await symbolsOf(project)).at(project.file(EPIC), {
      line: 2,
      character: 22,
    });
    assert.deepEqual(
      [symbol.location.path, symbol.location.range.start],
      [REQUIREMENTS, { line: 5, character: 3 }],
    );
    assert.throws(() => renumber(context), /split over several files/);
  });

  it('honours a suppression in a part', async () => {
    const suppressed = FILES[REQUIREMENTS].replace(
      '## FR1: Doors',
      '<!-- specwarden-disable-next-line prd/duplicate-id: renumbered next week -->\n$&',
    );
    const result = await check(folderWith({ ...FILES, [REQUIREMENTS]: suppressed }));
    assert.deepEqual(placesOf(result), PLACES.slice(0, 1));
  });

  it('is reviewed again after an edit to a part, and not after one elsewhere', async () => {
    const sandbox = folderWith({ ...FILES, 'notes.md': 'Notes.\n' });
    const project = open(sandbox);
    const first = await prdReviewOf(project, INDEX);
    sandbox.write({ 'notes.md': 'More notes.\n' });
    const later = project.after({ edited: ['notes.md'] });
    assert.equal(await prdReviewOf(later, INDEX), first);
    sandbox.write({ [EPIC]: FILES[EPIC].replace('FR11', 'FR1') });
    const { findings } = await prdReviewOf(later.after({ edited: [EPIC] }), INDEX);
    assert.deepEqual(
      findings.map(({ rule }) => rule),
      ['prd/duplicate-id'],
    );
  });

  it('is compared with all its files at a base revision', async () => {
    const sound = FILES[REQUIREMENTS].replace('FR1: Doors', 'FR11: Doors');
    const project = folderWith();
    project.init();
    project.write({ ...FILES, [REQUIREMENTS]: sound }).commit('Add the PRD');
    project.write({ [REQUIREMENTS]: sound.replace(/## FR11[^]*/, '') });
    const { findings } = await score(project, INDEX, '--base', 'HEAD');
    assert.deepEqual(
      findings
        .filter(({ rule }) => rule === 'prd/deleted-id')
        .map(({ file, issue }) => [file, issue.split(' ')[0]]),
      [[REQUIREMENTS, 'FR11']],
    );
  });

  it('joins a linked part in a subfolder, and a part that would pass for a PRD alone', async () => {
    const result = await check(
      folderWith({
        ...FILES,
        [INDEX]: `${FILES[INDEX]}- [Epic 2](epics/2.md)\n`,
        'docs/prd/epics/2.md': '# Epic 2\n\nSee [the goals](../goals.md).\nThis is FR7.\n',
        'docs/prd/intro.md': '# Intro Project Analysis and Context\n\nLockers exist.\n',
      }),
    );
    assert.deepEqual(
      [result.checked.prd, placesOf(result)],
      [1, [...PLACES, 'docs/prd/epics/2.md:4:9 prd/dangling-reference'].sort()],
    );
  });

  it('is not made of a folder of separate PRDs', async () => {
    const prd = (name) =>
      `# PRD: ${name}\n\n## Problem\n\nRecipients queue at a counter to return parcels.\n\n## Requirements\n\n- FR1: ${name}.\n`;
    const result = await check(
      folderWith({
        [INDEX]: '# PRDs\n\n- [Codes](codes.md)\n- [Doors](doors.md)\n',
        'docs/prd/codes.md': prd('Codes'),
        'docs/prd/doors.md': prd('Doors'),
      }),
    );
    assert.deepEqual([result.checked.prd, result.findings], [2, []]);
  });
});
