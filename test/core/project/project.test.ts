import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import {
  ADR_FILE,
  audit,
  check,
  completedProject,
  folderWith,
  marks,
  OBPI,
  open,
} from '../../support/projects';

const pathsIn = (folder) =>
  open(folder)
    .files((path) => path.endsWith('.md'))
    .map(({ path }) => path);

describe("a project's files", () => {
  it('honour nested ignore files and the exclude setting', () => {
    const folder = folderWith({
      'specwarden.json': '{"exclude": ["drafts/"]}',
      '.gitignore': '*.tmp.md\r\n/build\r\n',
      'docs/.gitignore': '!kept.tmp.md\n',
      ...Object.fromEntries(
        [
          'a.md',
          'a.tmp.md',
          'build/b.md',
          'docs/build/c.md',
          'docs/kept.tmp.md',
          'docs/drafts/d.md',
        ].map((path) => [path, '']),
      ),
    });
    assert.deepEqual(pathsIn(folder), ['a.md', 'docs/build/c.md', 'docs/kept.tmp.md']);
  });

  it('are not found through a link to a folder', () => {
    const folder = folderWith({ 'docs/a.md': '' });
    symlinkSync(folder.root, join(folder.root, 'docs', 'loop'), 'junction');
    assert.deepEqual(pathsIn(folder), ['docs/a.md']);
  });
});

describe('the configuration', () => {
  it('takes paths from .gzkit.json as people type them, and lets specwarden.json win', () => {
    const folder = folderWith({
      '.gzkit.json': JSON.stringify({
        mode: 'lite',
        paths: { design_root: '.\\plans\\', ledger: 'a.jsonl', tests_root: 'qa' },
      }),
      'specwarden.json': JSON.stringify({ paths: { ledger: 'b.jsonl' } }),
    });
    const { paths, problems } = open(folder).config();
    assert.deepEqual(
      [paths.adrs, paths.tests, paths.ledger, problems],
      [['plans/adr'], ['qa'], 'b.jsonl', []],
    );
  });

  it('may be an empty file', async () => {
    assert.equal((await audit(completedProject().write({ '.gzkit.json': '' }))).exitCode, 0);
  });

  for (const [member, message] of [
    ['"exlude": []', '"exlude" is not a known key.'],
    ['"exclude": "docs"', '"exclude" is not valid: expected array, received string.'],
    [
      '"paths": {"ledger": "../a"}',
      '"paths.ledger" is not valid: expected a path inside the project, relative to its root.',
    ],
    ['"paths": {"tests": ["tset"]}', '"tset" does not exist.'],
    ['"exclude" []', 'This is not valid JSON: colon expected.'],
  ]) {
    it(`reports ${member} at its line, and still applies the rest`, async () => {
      const project = completedProject().write({
        'specwarden.json': `{\n"rules": {"audit/uncovered-req": "off"},\n${member}\n}`,
      });
      const { findings, exitCode } = await check(project);
      assert.deepEqual(
        findings.map(({ file, line, message }) => [file, line, message]),
        [['specwarden.json', 3, message]],
      );
      const report = await audit(project);
      assert.deepEqual([exitCode, report.exitCode, report.complete_obpis], [1, 1, [OBPI]]);
    });
  }

  it('reports a rule id that does not exist', async () => {
    const project = completedProject().write({
      'specwarden.json': '{"rules": {"audit/late": "off"}}',
    });
    assert.deepEqual(await marks(project), ['project/invalid-config error: "audit/late": "off"}}']);
  });
});

describe('broken front matter', () => {
  it('is reported at its line, and the record is still audited', async () => {
    const project = completedProject().replace(
      ADR_FILE,
      'lane:',
      'title: Search: the sequel\nlane:',
    );
    assert.deepEqual(await marks(project), [
      'project/invalid-front-matter warning: title: Search: the sequel',
    ]);
    const report = await audit(project);
    assert.deepEqual(report.complete_obpis, [OBPI]);
    assert.ok(report.stderr.startsWith(`${ADR_FILE}:3: The front matter is not valid YAML`));
  });
});
