import assert from 'node:assert/strict';
import { applyFixes, log4brains, madr, nygard } from '../../support/plainAdrs';
import { check, folderWith } from '../../support/projects';

const [ONE, TWO] = ['doc/adr/0001-oil.md', 'doc/adr/0002-grease.md'];
const found = async (sandbox) =>
  (await check(sandbox)).findings.map(
    ({ rule, file }) => `${rule.replace('adr/', '')} ${file.split('/').at(-1).split('-')[0]}`,
  );

describe('plain ADRs', () => {
  it('asks for no link back from an ADR that is superseded only in part', async () => {
    const status = 'Accepted\n\nSupersedes [1](0001-a.md) for logging only.';
    const project = folderWith({
      'doc/adr/0001-a.md': nygard(1),
      'doc/adr/0002-b.md': nygard(2, status),
    });
    assert.deepEqual((await check(project)).findings, []);
  });

  it('are found with no configuration, and asked for nothing that the audit wants', async () => {
    const result = await check(
      folderWith({
        [ONE]: nygard(1),
        'doc/adr/README.md': '# Index',
        'doc/adr/0000-template.md': madr('{proposed}'),
        'service/choices/0000-store.md': `\uFEFF${madr().replaceAll('\n', '\r\n')}`,
        '.log4brains.yml': 'project:\n  adrFolder: ./notes\n',
        'notes/20260302-clock.md': log4brains(),
        'notes/20260302-other.md': '# Only a title\n',
        'tutorial/01-start.md': '# Start\n\n## Context\n\nA decision.',
        'tests/test_a.py': '# @covers REQ-0.1.0-01-01\ndef test_a(): pass\n',
      }),
    );
    assert.deepEqual([result.checked.adr, result.findings, result.exitCode], [4, [], 0]);
  });

  const FAULTS = [
    ['title', nygard(3), true],
    ['title', nygard(1).replace(/^# .*/, ''), true],
    ['status', nygard(1, 'Acepted'), true],
    ['status', nygard(1, 'Marinating'), true],
    ['status', nygard(1, ''), true],
    ['status', nygard(1).replace('## Status\n\nAccepted\n', ''), true],
    ['date', nygard(1).replace('03-02', '02-30'), false],
    ['date', madr().replace('2026-03-02', 'soon'), false],
    ['missing-section', madr().replace(/## Considered[^#]*/, ''), false],
    ['empty-section', nygard(1).replace('They open.', '<!-- later -->'), false],
    ['placeholder', madr('{proposed}'), true],
    ['placeholder', madr('"{proposed | rejected}"'), false],
    ['placeholder', madr('accepted', '"{title of option 1}"'), false],
    ['placeholder', madr().replace('Flat files', '[option 2]'), false],
    ['placeholder', nygard(1).replace('Oil them.', 'TBD.'), false],
    ['chosen-option', madr('accepted', '"Kafka"'), false],
    ['chosen-option', madr('accepted', 'Option 3'), false],
    ['broken-supersede-link', nygard(1, 'Superseded'), false],
    ['broken-supersede-link', nygard(1, 'Replaced'), false],
    ['broken-supersede-link', nygard(1, 'Superceded by [9. Gone](0009-gone.md)'), false],
    ['broken-supersede-link', madr('superseded by ADR-0009'), false],
  ];
  for (const [index, [rule, text, isFixable]] of FAULTS.entries())
    it(`get adr/${rule}${isFixable ? ', with a fix' : ''} (${index})`, async () => {
      const sandbox = folderWith({ [ONE]: text });
      assert.deepEqual(await found(sandbox), [`${rule} 0001`]);
      if (isFixable) assert.deepEqual(await found(await applyFixes(sandbox, /^adr/)), []);
    });

  it('are never offered a misspelling', async () => {
    const { findings } = await check(folderWith({ [ONE]: nygard(1, 'Superceeded') }));
    assert.match(findings[0].message, /Did you mean Superseded\?/);
  });

  it('pass in the ways that teams really write them', async () => {
    for (const text of [
      nygard('0001', 'APPROVED on 2 March'),
      nygard(1, 'Partly superseded').replace('2026-03-02', '2 March 2026'),
      nygard(1, 'Accepted\n\nReverted by [a discussion](https://example.com/0004-x.md)').replace(
        '2026-03-02',
        '30/01/2026',
      ),
      nygard(1).replace(
        'Oil them.',
        'Send `{option 1}` and {a, b}, as in [option 2](https://example.com).',
      ),
      madr('on hold # for now'),
      nygard(1, 'Superseded by [ADR 23](/adr/23)'),
      nygard(1).replace('Date: 2026-03-02', '- 20-Aug-2021: First draft'),
      nygard(1).replace('They open.', '## Positive\n\nTBD:\n\n- The price'),
      nygard(1).replace('## Decision', '### How do we go on?'),
      nygard(1).replace(/Date:[^]*Accepted/, '## Change Log\n\n- Approved, January 28th, 2022'),
      nygard(1).replace('Consequences', 'Consquences'),
      nygard(1).replace('## Consequences', '### Positive'),
      madr().replace('- Postgres with an outbox\n- Flat files', 'As in ADR-1.'),
      nygard(1).replace('## Context', '## The cold'),
      madr().replace(/## Context.*/, 'Every locker sends events. '.repeat(5)),
      madr().replace('Pick a store', 'Links'),
      madr().replace(/^---[^]*?---\n/, ''),
      madr('accepted', '**Option 2**'),
      madr('accepted', '"Use an outbox in Postgres"'),
      `${madr()}\n### Locks\n\n**Option A: none**\n\nChosen option: **Option A**\n`,
    ])
      assert.deepEqual(await found(folderWith({ [ONE]: text })), [], text);
    const own = folderWith({
      [ONE]: nygard(1, 'Left to marinate'),
      'specwarden.json': '{"adr": {"statuses": ["left to marinate"]}}',
    });
    assert.deepEqual(await found(own), []);
  });

  it('are found under a prefix, with no slug or number, and in a layout of their own', async () => {
    const own = '# Doors\n\n| | |\n|-|-|\n| Status | Accepted |\n\n## What\n\nOil.\n';
    const { checked, findings } = await check(
      folderWith({
        'adr/LKR-ADR-0001-oil.md': own,
        'adr/LKR-ADR-Doors-0001-oil.md': own,
        'adr/LKR-ADR-Doors-0001-wax.md': own,
        'adr/LKR-ADR-0000-template.md': own,
        'adr/release-2026-notes.md': '# Notes\n',
        'decisions/ADR-0001.md': nygard(1).replace('Context', 'Background'),
        'decisions/use-node-20.md': madr(),
        'decisions/0002-wax/README.md': nygard(2),
        'decisions/README.md': nygard(3),
        'docs/adr/0001-aceite.md': '# 1. Aceite\n\n## Contexto\n\nFrío.\n',
        'rfcs/0001-oil.md': nygard(1).replace('## Decision', '## Proposal'),
      }),
    );
    assert.deepEqual(
      [checked.adr, findings.map(({ file }) => file)],
      [7, ['adr/LKR-ADR-Doors-0001-oil.md', 'adr/LKR-ADR-Doors-0001-wax.md']],
    );
  });

  it('have their date and status read under any usual label', async () => {
    const body = nygard(1).replace(/Date:[^]*Accepted/, 'HEAD');
    for (const head of [
      'Created: 2026-02-30\n\n## Status: Acepted',
      '* Date accepted: 2026-02-30\n* **Status** Acepted',
      '* Date 2026-02-30\n\n**Status**\nAcepted',
      '📅 **Date:** 2026-02-30 | **Status:** ✅ Acepted',
      '| Status | Date |\n|-|-|\n| Proposed | 2026-01-01 |\n| Acepted | 2026-02-30 |',
      '| Status | Acepted |\n|-|-|\n| **Date** | 2026-02-30 |',
      'Date: 2026-02-30\n\n## Status\n\n- [ ] Proposed\n- [x] Acepted',
    ]) {
      const { findings } = await check(folderWith({ [ONE]: body.replace('HEAD', head) }));
      assert.deepEqual(
        findings.map(({ message }) => message.split(' is not')[0]).sort(),
        ['"Acepted"', '2026-02-30'],
        head,
      );
    }
  });

  it('may give the decision under another heading, but must give it', async () => {
    const under = (heading) => folderWith({ [ONE]: nygard(1).replace('## Decision', heading) });
    for (const heading of ['## Proposal', '## Preferred option', '## Hinges', '**Decision:** Oil.'])
      assert.deepEqual(await found(under(heading)), [], heading);
    assert.deepEqual(await found(under('## Notes')), ['missing-section 0001']);
    for (const text of ['', '*In progress.*', 'WIP\n\nStatus: Proposed'])
      assert.deepEqual(await found(folderWith({ [ONE]: `# 1. Oil\n\n${text}\n` })), [
        'empty-section 0001',
      ]);
    assert.deepEqual(await found(folderWith({ [ONE]: '# 1. Oil\n\nOil them.\n' })), []);
  });

  it('are asked for no section when they are only running text', async () => {
    const pointer = `# 2. Keys\n\n${'This record is kept in the vault. '.repeat(4)}`;
    assert.deepEqual(await found(folderWith({ [ONE]: nygard(1), [TWO]: pointer })), []);
  });

  it('are not asked for what most of their folder leaves out', async () => {
    const folder = (bare) =>
      folderWith(
        Object.fromEntries(
          [1, 2, 3, 4, 5].map((number) => [
            `adr/000${number}-a.md`,
            number <= bare ? nygard(number).replace(/Date.*/, '') : nygard(number),
          ]),
        ),
      );
    assert.deepEqual(await found(folder(2)), ['date 0001', 'date 0002']);
    assert.deepEqual(await found(folder(4)), []);
  });

  it('get one finding for an unknown status, whose fix adds it to the configuration', async () => {
    for (const settings of [undefined, '{}', '{ "adr": { "statuses": ["parked"] } }']) {
      const sandbox = folderWith({
        [ONE]: nygard(1, 'Implementable'),
        [TWO]: nygard(2, 'implementable (March)'),
        ...(settings && { 'specwarden.json': settings }),
      });
      assert.deepEqual(await found(sandbox), ['status 0001']);
      assert.deepEqual(await found(await applyFixes(sandbox, /^adr/)), []);
      assert.equal(
        JSON.parse(sandbox.read('specwarden.json')).adr.statuses.at(-1),
        'implementable',
      );
    }
  });

  it('may state what they supersede in front matter, a list or other words', async () => {
    for (const text of [
      `---\nsupersedes: ["0001"]\n---\n${nygard(2)}`,
      `---\nreplaces:\n  - 0001-oil.md\n---\n${nygard(2)}`,
      nygard(2, 'Accepted\n\nReplaces: [ADR-0001](0001-oil.html)'),
      nygard(2, 'Accepted\n\nSupersedes:\n\n- [Oil](./0001-oil)'),
    ]) {
      const sandbox = folderWith({ [ONE]: nygard(1), [TWO]: text });
      assert.deepEqual(await found(sandbox), ['missing-back-link 0001'], text);
      assert.deepEqual(await found(await applyFixes(sandbox, /^adr/)), [], text);
    }
    for (const status of ['Supersedes: none (extends ADR-9)', 'Write `superseded by ADR-9`.'])
      assert.deepEqual(await found(folderWith({ [ONE]: nygard(1, `Accepted\n\n${status}`) })), []);
  });

  it('follow a stale link by its words, and never by its number alone', async () => {
    const sandbox = folderWith({
      [ONE]: nygard(1, 'Superseded by [ADR 2. Heat](0002-heat.md)'),
      [TWO]: nygard(2),
      'doc/adr/0003-heat.md': nygard(3),
    });
    assert.deepEqual(await found(sandbox), ['broken-supersede-link 0001']);
    assert.match((await applyFixes(sandbox, /broken/)).read(ONE), /\(0003-heat.md\)/);
  });

  it('may share a number only across folders', async () => {
    const sandbox = folderWith({ [ONE]: nygard(1), 'doc/adr/ui/0001-keys.md': nygard(1) });
    assert.deepEqual(await found(sandbox), []);
    assert.deepEqual(await found(sandbox.write({ 'doc/adr/001-wax.md': nygard(1) })), [
      'duplicate-number 0001',
      'duplicate-number 001',
    ]);
  });

  for (const [name, files, faulty] of [
    [
      'the new Nygard record',
      { [ONE]: nygard(1, 'Superceded by [2. Grease](0002-grease.md)'), [TWO]: nygard(2) },
      '0002',
    ],
    [
      'the old Nygard record',
      { [ONE]: nygard(1), [TWO]: nygard(2, 'Accepted\n\nSupersedes [1. Oil](0001-oil.md)') },
      '0001',
    ],
    ['the new MADR', { [ONE]: madr('superseded by ADR-0002'), [TWO]: madr() }, '0002'],
    ['the old MADR', { [ONE]: madr(), [TWO]: `${madr()}\nThis supersedes ADR-1.\n` }, '0001'],
    [
      'the new log4brains record',
      {
        'adr/20260101-a.md': log4brains('superseded by [20260302-b](20260302-b.md)'),
        'adr/20260302-b.md': log4brains(),
      },
      '20260302',
    ],
  ])
    it(`get the back link that ${name} lacks`, async () => {
      const sandbox = folderWith(files);
      assert.deepEqual(await found(sandbox), [`missing-back-link ${faulty}`]);
      assert.deepEqual(await found(await applyFixes(sandbox, /^adr/)), []);
    });

  it('owe no back link to a proposal, or to a remark about a part', async () => {
    for (const text of [
      nygard(2, 'Proposed\n\nSupersedes [1. Oil](0001-oil.md)'),
      nygard(2, 'Accepted\n\nSupersedes the schedule in ADR-1.'),
    ])
      assert.deepEqual(await found(folderWith({ [ONE]: nygard(1), [TWO]: text })), []);
  });
});
