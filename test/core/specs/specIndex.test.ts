import assert from 'node:assert/strict';
import { specIndexOf } from '../../../src/core/specs/specIndex';
import { DRAFT } from '../../support/prds';
import {
  ADR,
  ADR_FILE,
  completedProject,
  folderWith,
  OBPI,
  open,
  REQ,
} from '../../support/projects';

describe('the spec index', () => {
  it('gives an OBPI as a work item, with its requirements and each claim that it is done', () => {
    const sandbox = completedProject().replace(ADR_FILE, '[ ]', '[x]');
    const [adr] = specIndexOf(open(sandbox)).specsNamed('adr-0.1.0');
    const [{ id, requirements, claims }] = adr.workItems();
    assert.deepEqual([adr.id, id, requirements[0].id], [ADR, OBPI, REQ]);
    assert.deepEqual(
      claims.filter(({ isDone }) => isDone).map(({ source, location }) => [source, location.path]),
      [
        ['checkbox', ADR_FILE],
        ['receipt', '.gzkit/ledger.jsonl'],
      ],
    );
  });

  it('makes each PRD the scope of its own requirements', () => {
    const index = specIndexOf(open(folderWith({ 'a.md': DRAFT, 'b.md': DRAFT })));
    const cite = (scope) => index.resolve({ format: 'PRD', scope, id: 'FR-01' })?.spec.file.path;
    assert.deepEqual([cite('a.md'), cite('b.md'), cite(undefined)], ['a.md', 'b.md', undefined]);
  });

  it('offers a file with the name of a brief to no other format', () => {
    const index = specIndexOf(open(folderWith({ 'docs/adr/OBPI-0.1.0-01-prd.md': DRAFT })));
    assert.deepEqual(
      index.all.map(({ kind }) => kind),
      ['OBPI'],
    );
  });
});
