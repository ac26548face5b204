import { madr, nygard } from '../../support/plainAdrs';
import { folderWith } from '../../support/projects';
import { configure, withDefaults, write } from '../harness';

const FILE = 'doc/adr/0001-oil.md';
const TITLE = '1. Decision 1';

const inMadr = { project: () => folderWith({ [FILE]: madr() }) };
const addSecond = (status) => write({ 'doc/adr/0002-grease.md': nygard(2, status) });
const SUPERSEDES = 'Supersedes [1. Oil](0001-oil.md)';

export const ADR_CASES = withDefaults(
  { project: () => folderWith({ [FILE]: nygard(1) }), file: FILE },
  {
    'adr/title': [{ marks: '3', fails: [['# 1.', '# 3.']], passes: [['# 1.', '# 0001.']] }],
    'adr/status': [
      { marks: 'Acepted', fails: [['Accepted', 'Acepted']], passes: [['Accepted', 'APPROVED']] },
      {
        marks: 'Marinating',
        fails: [['Accepted', 'Marinating']],
        passes: [['Accepted', 'Marinating'], configure({ adr: { statuses: ['marinating'] } })],
      },
      { marks: TITLE, fails: [['## Status\n\nAccepted\n', '']] },
    ],
    'adr/date': [
      { marks: '2026-02-30', fails: [['03-02', '02-30']], passes: [['03-02', '02-28']] },
    ],

    'adr/missing-section': [
      {
        marks: TITLE,
        fails: [[/\n## Consequences[^]*/, '']],
        passes: [['## Consequences', '## Expected consequences']],
      },
    ],
    'adr/empty-section': [
      {
        marks: 'Consequences',
        fails: [['They open.', '<!-- later -->']],
        passes: [['They open.', '### They open']],
      },
    ],
    'adr/placeholder': [
      { marks: 'TBD.', fails: [['Oil them.', 'TBD.']], passes: [['Oil them.', 'Oil is TBD.']] },
      { ...inMadr, marks: '{proposed}', fails: [['accepted', '{proposed}']] },
    ],
    'adr/chosen-option': [
      {
        ...inMadr,
        marks: 'Kafka',
        fails: [['"Postgres"', '"Kafka"']],
        passes: [['"Postgres"', '**Option 2**']],
      },
      {
        ...inMadr,
        marks: 'All in one',
        fails: [['"Postgres"', '"All in one"']],
        passes: [['"Postgres"', '"All of the options"']],
      },
    ],

    'adr/duplicate-number': [
      {
        marks: [TITLE, '1. Wax'],
        fails: [write({ 'doc/adr/0001-wax.md': nygard(1, 'Accepted', 'Wax') })],
        passes: [write({ 'doc/adr/0001-oil.fr.md': nygard(1) })],
      },
    ],
    'adr/broken-supersede-link': [
      {
        marks: '[2. Grease](0002-fat.md)',
        fails: [addSecond(), ['Accepted', 'Superseded by [2. Grease](0002-fat.md)']],
        passes: [addSecond(), ['Accepted', 'Superseded by [2. Grease](0002-grease.md)']],
      },
    ],
    'adr/missing-back-link': [
      {
        marks: 'Accepted',
        fails: [addSecond(`Accepted\n\n${SUPERSEDES}`)],
        passes: [addSecond(`Proposed\n\n${SUPERSEDES}`)],
      },
    ],
  },
);
