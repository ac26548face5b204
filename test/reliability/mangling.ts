import fc from 'fast-check';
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
