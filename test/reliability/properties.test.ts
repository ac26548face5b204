import assert from 'node:assert/strict';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { LEDGER } from '../../scripts/sandbox/sandbox';
import { Project } from '../../src/core/project/project';
import { checkProject } from '../../src/core/service/check';
import { applyEdits } from '../../src/core/text/edit';
import { folderOf } from '../../src/core/text/paths';
import { demoProject } from '../support/demo';
import {
  CODE_TESTS,
  CODES_ADR,
  EXPIRY_BRIEF,
  REMINDER_TESTS,
  RETURNS_PRD,
  SPRINT_PROPOSAL,
  TRIAGE_REPORT,
} from '../support/demoPaths';
import { madr, nygard } from '../support/plainAdrs';
import { cli, open } from '../support/projects';

const PLAIN_ADRS = {
  'adr/0001-oil.md': nygard(1, 'Superseded by [2. Store](0002-store.md)'),
  'adr/0002-store.md': madr(),
};
const DOCUMENTS = [
  CODES_ADR,
  EXPIRY_BRIEF,
  RETURNS_PRD,
  TRIAGE_REPORT,
  SPRINT_PROPOSAL,
  ...Object.keys(PLAIN_ADRS),
];
const FILES = [...DOCUMENTS, CODE_TESTS, REMINDER_TESTS, LEDGER, 'specwarden.json'];

const RUNS = Number(process.env.SPECWARDEN_FUZZ_RUNS) || 40;
const PIECES = [
  ...'\n|\n\n|\r\n|# |## |- |> |```|---\n|<!--|-->|[|](|)|**|`|"|{|}|\\|: |\t|😀|\0|\uFEFF|\u2028'.split(
    '|',
  ),
  ...[
    '|',
    '|---|\n',
    '[^1]',
    'FR-02',
    'AC-01.1',
    'REQ-0.1.0-02-01',
    '@covers(',
    '#31',
    'P0',
    '99',
    'TBD',
    'see Out of Scope',
    '__proto__',
    'constructor',
  ],
  '<!-- specwarden-disable-line adr/date -- Why -->',
];

/** Cuts, insertions and copies, such as an editor sees on the way from one sound text to another. */
const mangling = fc.array(
  fc.record({
    at: fc.nat(9973),
    cut: fc.oneof(fc.constant(0), fc.nat(12), fc.nat(400)),
    piece: fc.oneof(
      fc.constantFrom(...PIECES),
      fc.string({ unit: 'binary', maxLength: 8 }),
      fc.nat(9973),
    ),
  }),
  { minLength: 1, maxLength: 8 },
);

function mangle(original, steps) {
  return steps.reduce((text, { at, cut, piece }) => {
    const [start, source] = [at, piece].map((offset) => Number(offset) % (text.length + 1));
    const inserted = typeof piece === 'string' ? piece : text.slice(source, source + 80);
    return text.slice(0, start) + inserted + text.slice(start + cut);
  }, original);
}

describe('for any text', () => {
  let sandbox, host;
  before(() => ({ host } = open((sandbox = demoProject().write(PLAIN_ADRS)))));

  const projectWith = (path, text) =>
    new Project({
      ...host,
      files: { ...host.files, read: (each) => (each === path ? text : host.files.read(each)) },
    });

  function assertInside(project, path, { start, end }) {
    const file = project.file(path);
    if (!file) return;
    for (const { line, character } of [start, end])
      assert.ok(
        line >= 0 && character >= 0 && character <= file.lines()[line]?.text.length,
        `${path}:${line}:${character}`,
      );
    assert.ok(file.offsetAt(start) <= file.offsetAt(end));
  }

  for (const path of FILES)
    it(`in ${path.split('/').at(-1)}, nothing throws and every range lies in its file`, () =>
      fc.assert(
        fc.asyncProperty(mangling, async (steps) => {
          const project = projectWith(path, mangle(sandbox.read(path), steps));
          for (const { rule, message, location, related = [], fix } of (await checkProject(project))
            .findings) {
            assert.notEqual(rule, 'internal/check-failed', message);
            for (const place of [location, ...related.map((each) => each.location)])
              assertInside(project, place.path, place.range);
            for (const { range } of fix?.edits ?? []) assertInside(project, location.path, range);
          }
        }),
        { numRuns: RUNS },
      ));

  it('a quick fix is not offered again once it is applied', () =>
    fc.assert(
      fc.asyncProperty(fc.constantFrom(...DOCUMENTS), mangling, async (path, steps) => {
        const fixesIn = async (project) =>
          (await checkProject(project)).findings.filter(
            ({ location, fix }) => location.path === path && fix?.edits,
          );
        const project = projectWith(path, mangle(sandbox.read(path), steps));
        const before = await fixesIn(project);
        for (const { message, fix } of before) {
          const alike = (findings) =>
            findings.filter((each) => each.message === message && each.fix.title === fix.title)
              .length;
          const fixed = applyEdits(project.file(path), fix.edits);
          assert.ok(
            alike(await fixesIn(projectWith(path, fixed))) < alike(before),
            `${fix.title}: ${message}\n${fixed}`,
          );
        }
      }),
      { numRuns: RUNS },
    ));

  it('check --fix has nothing to do the second time', () => {
    const project = demoProject().write(PLAIN_ADRS);
    return fc.assert(
      fc.asyncProperty(mangling, async (steps) => {
        project.write(
          Object.fromEntries(DOCUMENTS.map((path) => [path, mangle(sandbox.read(path), steps)])),
        );
        await cli(project, 'check', '--fix');
        assert.doesNotMatch((await cli(project, 'check', '--fix')).stderr, /Applied/);
      }),
      { numRuns: RUNS / 4 },
    );
  });
});

describe('after any series of edits, renames and deletes', () => {
  it('the findings are those of a fresh read', async () => {
    const demo = demoProject().write(PLAIN_ADRS);
    const paths = [...demo.git('ls-files').split('\n'), ...Object.keys(PLAIN_ADRS)];
    const originals = Object.fromEntries(paths.map((path) => [path, demo.read(path)]));
    const exists = (path) => existsSync(join(demo.root, path));
    const write = (path, text) => {
      const changes = exists(path) ? { edited: [path] } : { moved: [path] };
      demo.write({ [path]: text });
      return changes;
    };
    const rename = (from, to) => {
      if (!exists(from) || exists(to)) return {};
      renameSync(join(demo.root, from), join(demo.root, to));
      return { moved: [from, to] };
    };
    const changes = {
      edit: (path, steps) => write(path, mangle(originals[path], steps)),
      restore: (path) => write(path, originals[path]),
      'rename file': (path) => rename(path, path.replace(/(?=\.\w+$)/, '-2')),
      'rename folder': (path) =>
        path.includes('/') ? rename(folderOf(path), `${folderOf(path)}-2`) : {},
      delete(path) {
        rmSync(join(demo.root, path), { force: true });
        return { moved: [path] };
      },
    };
    const kinds = fc.constantFrom('edit', 'edit', 'restore', ...Object.keys(changes));

    let project = open(demo);
    for (const [kind, path, steps] of fc.sample(
      fc.tuple(kinds, fc.constantFrom(...paths), mangling),
      2 * RUNS,
    )) {
      project = project.after(changes[kind](path, steps));
      assert.deepEqual(
        await checkProject(project),
        await checkProject(open(demo)),
        `${kind} ${path}`,
      );
    }
  });

  it('so they are when an edit changes what an id in another file means', async () => {
    const demo = demoProject();
    demo.replace(CODES_ADR, '## Decision', 'See REQ-0.1.0-02-09 and OBPI-0.1.0-07.\n\n## Decision');
    let project = open(demo);
    const results = new Set([JSON.stringify(await checkProject(project))]);
    for (const [path, old, replacement] of [
      [EXPIRY_BRIEF, '## Acceptance', 'A line that moves the rest.\n\n## Acceptance'],
      [EXPIRY_BRIEF, 'REQ-0.1.0-02-01', 'REQ-0.1.0-02-09'],
      [EXPIRY_BRIEF, 'REQ-0.1.0-02-02', 'REQ-0.1.0-01-01'],
      [EXPIRY_BRIEF, 'id: OBPI-0.1.0-02', 'id: OBPI-0.1.0-07'],
      [EXPIRY_BRIEF, 'parent: ADR-0.1.0-pickup-codes', 'parent: ADR-0.9.0'],
      [CODES_ADR, 'id: ADR-0.1.0-pickup-codes', 'id: ADR-0.9.0'],
      [CODES_ADR, 'id: ADR-0.9.0', 'id: ADR-0.2.0'],
    ]) {
      demo.replace(path, old, replacement);
      project = project.after({ edited: [path] });
      const result = await checkProject(project);
      assert.deepEqual(result, await checkProject(open(demo)), replacement);
      results.add(JSON.stringify(result));
    }
    assert.ok(results.size > 5);
  });
});
