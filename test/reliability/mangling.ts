import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Project } from '../../src/core/project/project';
import { SourceFile } from '../../src/core/text/sourceFile';
import { madr, nygard } from '../support/plainAdrs';

export const PLAIN_ADRS = {
  'adr/0001-oil.md': nygard(1, 'Superseded by [2. Store](0002-store.md)'),
  'adr/0002-store.md': madr(),
};

export const RUNS = Number(process.env.SPECWARDEN_FUZZ_RUNS) || 40;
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
    '- [x] ',
    '_Requirements: 1.1-1.9_',
    '(AC: 1-3)',
    '<testcase name="a">',
    '</testsuite>',
    '<![CDATA[',
    '&#27;',
    ': &a [*a]',
    'see Out of Scope',
    '__proto__',
    'constructor',
  ],
  '<!-- specwarden-disable-line adr/date -- Why -->',
];

/** Cuts, insertions and copies, such as an editor sees on the way from one sound text to another. */
export const mangling = fc.array(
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

export function mangle(original, steps) {
  return steps.reduce((text, { at, cut, piece }) => {
    const [start, source] = [at, piece].map((offset) => Number(offset) % (text.length + 1));
    const inserted = typeof piece === 'string' ? piece : text.slice(source, source + 80);
    return text.slice(0, start) + inserted + text.slice(start + cut);
  }, original);
}

/** The host's project, with another text in one file. */
export function projectWith(host, path, text) {
  const read = (each) => (each === path ? new SourceFile(path, text) : host.files.read(each));
  return new Project({ ...host, files: { ...host.files, read } });
}

export function assertInside(project, path, { start, end }) {
  const file = project.file(path);
  if (!file) return;
  for (const { line, character } of [start, end])
    assert.ok(
      line >= 0 && character >= 0 && character <= file.lines()[line]?.text.length,
      `${path}:${line}:${character}`,
    );
  assert.ok(file.offsetAt(start) <= file.offsetAt(end));
}

/** No rule has crashed, and every range lies in its file. */
export function assertSound(project, findings) {
  for (const { rule, message, location, related = [], fix } of findings) {
    assert.notEqual(rule, 'internal/check-failed', message);
    for (const place of [location, ...related.map((each) => each.location)])
      assertInside(project, place.path, place.range);
    for (const { range } of fix?.edits ?? []) assertInside(project, location.path, range);
  }
}
