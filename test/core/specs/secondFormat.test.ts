import assert from 'node:assert/strict';
import { buildDossier } from '../../../src/core/engines/dossier';
import { TagIndex } from '../../../src/core/evidence/coverage';
import { blocksOf } from '../../../src/core/markdown/blocks';
import { fileFacts } from '../../../src/core/project/facts';
import { checkProject } from '../../../src/core/service/check';
import { symbolsOf } from '../../../src/core/service/symbols/symbols';
import type { SpecFormat } from '../../../src/core/specs/format';
import { SPEC_FORMATS } from '../../../src/core/specs/formats';
import { specIndexOf } from '../../../src/core/specs/specIndex';
import { filesNamingRequirements, readTags } from '../../../src/core/tests/projectTags';
import { baseName, folderOf } from '../../../src/core/text/paths';
import { formatLocation, spanOfMatch } from '../../../src/core/text/position';
import { completedProject, folderWith, open } from '../../support/projects';

// All that a new format takes: this reader, and its entry in SPEC_FORMATS below.

const requirementsIn = fileFacts('feature requirements', (file) =>
  blocksOf(file).flatMap(({ text, start }) => {
    const [, id, wording] = /^(FR-\d+): (.*)/.exec(text) ?? [];
    if (!id) return [];
    const location = file.locate({ start, end: start + id.length });
    return { scope: baseName(folderOf(file.path)), id, text: wording, location, owesTest: true };
  }),
);

const featureFormat: SpecFormat = {
  name: 'feature',
  matches: (path) => /^work\/[^/]+\/feature\.md$/.test(path),
  read: (paths, project) => paths.flatMap((path) => project.file(path) ?? []),
  specsIn: (files, { host }) =>
    files.map((file) => ({
      scope: baseName(folderOf(file.path)),
      id: baseName(folderOf(file.path)),
      kind: 'feature',
      file,
      status: undefined,
      parentId: undefined,
      requirements: () => requirementsIn(file, host),
      workItems: () => [],
    })),
  findIds: (text, base) =>
    [...text.matchAll(/\b(?:(\d{3}-[a-z]+)\/)?(FR-\d+)/g)].map((match) => ({
      ...spanOfMatch(match, base),
      scope: match[1],
      id: match[2],
      isRequirement: true,
    })),
};

const DOORS = 'work/001-doors/feature.md';
const FILES = {
  [DOORS]: '# Doors\n\n- FR-001: A door opens.\n- FR-002: It shuts after FR-001.\n',
  'work/002-codes/feature.md': '# Codes\n\n- FR-001: A code expires.\n',
  'codes.py': 'def expire(code):\n    return None\n',
  'tests/test_lockers.py': [
    'from codes import expire',
    '# @covers 002-codes/FR-001\ndef test_expiry():\n    assert expire(1) is None',
    '# @covers 001-doors/FR-001\ndef test_opening():\n    assert door().open()',
    '# @covers FR-001\ndef test_either():\n    assert door().code',
  ].join('\n\n'),
};

describe('a second spec format, with an FR-001 in each of two features', () => {
  before(() => SPEC_FORMATS.push(featureFormat));
  after(() => SPEC_FORMATS.pop());

  it('has its ids resolved within their scope, and never guessed', () => {
    const project = open(folderWith(FILES));
    const textOf = (citation, writtenIn?) =>
      specIndexOf(project).resolve({ format: 'feature', ...citation }, writtenIn)?.item.text;
    assert.equal(textOf({ scope: '002-codes', id: 'FR-001' }), 'A code expires.');
    assert.equal(textOf({ id: 'FR-001' }, project.file(DOORS)), 'A door opens.');
    assert.equal(textOf({ id: 'FR-002' }), 'It shuts after FR-001.');
    assert.equal(textOf({ id: 'FR-001' }), undefined);
    assert.equal(textOf({ scope: '002-codes', id: 'FR-002' }), undefined);
  });

  it('has each requirement covered by its own tests', async () => {
    const project = open(folderWith(FILES));
    const { tags: written } = await readTags(project, filesNamingRequirements(project));
    const tags = new TagIndex(written, new Map());
    const covered = specIndexOf(project)
      .all.flatMap((spec) => spec.requirements())
      .map((requirement) => tags.cover(requirement))
      .map(({ scope, id, tags }) => [scope, id, ...tags.flatMap(({ test }) => test.names)]);
    assert.deepEqual(covered, [
      ['001-doors', 'FR-001', 'test_opening'],
      ['001-doors', 'FR-002'],
      ['002-codes', 'FR-001', 'test_expiry'],
    ]);
  });

  it('gets definitions and references in the editor', async () => {
    const project = open(folderWith(FILES));
    const symbols = await symbolsOf(project);
    const { symbol } = symbols.at(project.file('tests/test_lockers.py'), {
      line: 6,
      character: 22,
    });
    assert.deepEqual([symbol.id, symbol.title], ['001-doors/FR-001', 'A door opens.']);
    assert.deepEqual(
      (await symbols.usesOf(symbol)).map((use) => formatLocation(use.file.locate(use))),
      [`${DOORS}:3`, `${DOORS}:4`, 'tests/test_lockers.py:7'],
    );
  });

  it('governs the code that its tests call', async () => {
    const { tiers } = await buildDossier(open(folderWith(FILES)), 'expire');
    assert.deepEqual(
      tiers.governance.rows.map(({ doc_id, kind, link }) => [doc_id, kind, link]),
      [['002-codes', 'feature', '@covers']],
    );
  });

  it("leaves gzkit's findings as they are", async () => {
    const sandbox = completedProject();
    const { findings } = await checkProject(open(sandbox));
    assert.deepEqual((await checkProject(open(sandbox.write(FILES)))).findings, findings);
  });
});
