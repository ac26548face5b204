/** The tests to run: the nearest by name, from the graph, and then the safe set of files. */

import { groupBy, sum, uniqueBy } from '../../collections';
import {
  selectTests,
  selectTestsFor,
  type SelectionTarget,
  type TestSelection,
} from '../../evidence/selection';
import type { CodeSymbol } from '../../graph/model';
import { compareText } from '../../text/order';
import { stemOf } from '../../text/paths';
import { placeOf, type DossierContext } from './rows/context';
import { dependantsOf } from './rows/dependants';
import type { Place } from './tiers';

export interface NamedTest extends Place {
  readonly symbol: string;
  /** In calls. It is 1 for a test that calls the target, or passes it to something. */
  readonly depth: number;
  readonly direct: boolean;
}

export interface TestsToRun extends Pick<
  TestSelection,
  'files' | 'allBecause' | 'testFileCount' | 'commands'
> {
  /** Every direct test, and then the likeliest of the others. */
  readonly named: readonly NamedTest[];
}

/** A library's tests often come in through its one public function, far above the code. */
const MAX_TEST_DEPTH = 8;
const MAX_NEAR_TESTS = 10;

export async function testsToRun(context: DossierContext): Promise<TestsToRun> {
  const { project, objective } = context;
  const { files, allBecause, testFileCount, commands } = await (objective.change
    ? selectTests(objective.change)
    : selectTestsFor(project, selectionTargets(context)));
  return { named: namedTests(context), files, allBecause, testFileCount, commands };
}

/** A file that the target names counts whole, with its constants and types. */
function selectionTargets({ objective, symbols, network }: DossierContext): SelectionTarget[] {
  const whole = new Set(objective.paths);
  return [
    ...objective.paths.map((path) => ({ path })),
    ...symbols.filter(({ id, path }) => !whole.has(path) && network.symbol(id)),
  ];
}

function namedTests({ network, symbols, ids }: DossierContext): NamedTest[] {
  const reached = [...dependantsOf(network, ids, () => true, MAX_TEST_DEPTH)].flatMap(
    ([id, { depth, relation }]) => {
      const test = network.testAround(id);
      const direct = depth === 0 || (depth === 1 && relation === 'call');
      return test?.test === 'case' ? { test, depth: Math.max(depth, 1), direct } : [];
    },
  );
  const found = uniqueBy(
    reached.sort((a, b) => Number(b.direct) - Number(a.direct)),
    ({ test }) => test,
  );
  const affinityOf = affinities(
    symbols,
    found.map(({ test }) => test),
  );
  const ranked = found
    .map((each) => ({ ...each, affinity: affinityOf(each.test) }))
    .sort(
      (a, b) =>
        b.affinity / b.depth - a.affinity / a.depth ||
        a.depth - b.depth ||
        compareText(a.test.path, b.test.path) ||
        a.test.parts[0].start - b.test.parts[0].start,
    );
  return [
    ...ranked.filter(({ direct }) => direct),
    ...ranked.filter(({ direct }) => !direct).slice(0, MAX_NEAR_TESTS),
  ].map(({ test, depth, direct }) => ({ symbol: test.id, depth, direct, ...placeOf(test) }));
}

/** Scores a test by the words that its name shares with the target's. Rare words count for more. */
function affinities(
  symbols: readonly CodeSymbol[],
  tests: readonly CodeSymbol[],
): (test: CodeSymbol) => number {
  const wanted = new Set(symbols.flatMap(({ name }) => wordsIn(name.split('.').at(-1) ?? '')));
  const shared = new Map(
    tests.map((test) => [
      test,
      [...new Set(wordsIn(`${stemOf(test.path)} ${test.name}`))].filter((word) => wanted.has(word)),
    ]),
  );
  const uses = groupBy([...shared.values()].flat(), (word) => word);
  const weightOf = (word: string): number =>
    Math.log(1 + tests.length / (uses.get(word)?.length ?? 1));
  return (test) => sum((shared.get(test) ?? []).map(weightOf));
}

/** Cut short, so that `merge` meets `merging` and `header` meets `headers`. */
function wordsIn(name: string): string[] {
  return (name.match(/\p{Lu}?\p{Ll}{2,}|\p{Lu}{3,30}(?!\p{Ll})/gu) ?? []).map((word) =>
    word.toLowerCase().replace(/(?<=...)(?:ing|ies|ed|es|[esy])$/, ''),
  );
}
