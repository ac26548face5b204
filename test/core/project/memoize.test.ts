import assert from 'node:assert/strict';
import fc from 'fast-check';
import { reusingMap } from '../../../src/core/memoize';

describe('reusingMap', () => {
  const ITEMS = Array.from({ length: 8 }, (_, number) => ({ number }));
  const doubled = ({ number }) => 2 * number;

  it('gives what map gives, for any series of lists', () => {
    const lists = fc.array(fc.array(fc.constantFrom(...ITEMS)));
    fc.assert(
      fc.property(lists, (series) => {
        const map = reusingMap();
        for (const items of series)
          assert.deepEqual(map(ITEMS, items, doubled), items.map(doubled));
      }),
    );
  });

  it('computes only the item that was put in', () => {
    const [map, added, computed] = [reusingMap(), { number: 9 }, []];
    map(ITEMS, ITEMS, doubled);
    map(ITEMS, ITEMS.toSpliced(3, 0, added), (item) => computed.push(item));
    assert.deepEqual(computed, [added]);
  });
});
