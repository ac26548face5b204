/** pytest and surefire: a case names a module or class, and then a function that it may have inherited. */

import { groupBy, only, unique } from '../../collections';
import { memoize } from '../../memoize';
import type { TestCase } from '../../tests/model';
import type { FoundTest } from '../../tests/projectTests';
import { stemOf } from '../../text/paths';
import type { ReportedCase } from './junit';
import { matchEach, oneOf, testsOfSource, type Matcher, type TestSource } from './model';
import { placeFinder } from './places';

/** A class, or a file with the functions at its top. */
interface Scope {
  readonly source: TestSource;
  readonly owner: TestCase;
}

/** One way to split a `classname` into a file and the classes inside it. */
interface Split {
  readonly path: string;
  readonly classes: readonly string[];
}

export function pythonMatcher(sources: readonly TestSource[]): Matcher {
  return classMatcher(sources, ({ classname, name }) => {
    // A module that cannot be imported is a case of its own, with no class name.
    const parts = (classname || name).split('.');
    return parts
      .map((_, index) => parts.length - index)
      .map((end) => ({ path: parts.slice(0, end).join('/'), classes: parts.slice(end) }));
  });
}

export function javaMatcher(sources: readonly TestSource[]): Matcher {
  return classMatcher(sources, ({ classname }) => {
    const [outer = '', ...nested] = classname.split('$');
    const parts = outer.split('.');
    return [{ path: parts.join('/'), classes: [...parts.slice(-1), ...nested] }];
  });
}

function classMatcher(
  sources: readonly TestSource[],
  splitsOf: (reported: ReportedCase) => Split[],
): Matcher {
  const findPlaces = placeFinder(sources, (path) =>
    path.replace(/\.\w+$/, '').replaceAll('.', '/'),
  );
  const hierarchy = new Hierarchy(sources);
  return (report, cases) => {
    const paths = cases.flatMap(splitsOf).map(({ path }) => path);
    const places = findPlaces(report.file.path, paths);
    return matchEach(cases, (reported) => {
      const split = splitsOf(reported).find(({ path }) => places.has(path));
      const place = split && places.get(split.path);
      if (!place) return undefined;
      if (isAboutWholeFile(reported))
        return { tests: place.sources.flatMap(testsOfSource), isCertain: place.isCertain };
      // The rest is a row, as in `test_due[1]` and `due(int)[1]`.
      const [name = ''] = reported.name.split(/[[({ ]/, 1);
      const scopes = place.sources.flatMap((source) =>
        definitionsNamed(source, split.classes).map((owner) => ({ source, owner })),
      );
      const match = oneOf(
        scopes.flatMap((scope) => hierarchy.testsNamed(scope, name)),
        place.isCertain,
      );
      const owner = only(scopes)?.owner;
      const isOwn = ({ test }: FoundTest): boolean => test.id.startsWith(`${owner?.id}.`);
      return match && owner?.kind === 'group' && !match.tests.some(isOwn)
        ? { ...match, heir: owner }
        : match;
    });
  };
}

/** A module that was skipped or could not be imported, or a Java class whose set-up failed. */
function isAboutWholeFile({ classname, name, outcome }: ReportedCase): boolean {
  return outcome !== 'passed' && (classname === '' || name === '' || name === classname);
}

const definitionsIn = memoize(({ tests }: TestSource) =>
  groupBy(tests, ({ names }) => names.join('.')),
);

function definitionsNamed(source: TestSource, names: readonly string[]): TestCase[] {
  return definitionsIn(source).get(names.join('.')) ?? [];
}

/** The test classes of a project, and their bases. */
class Hierarchy {
  readonly #classesByName: ReadonlyMap<string | undefined, readonly Scope[]>;

  constructor(sources: readonly TestSource[]) {
    const classes = sources.flatMap((source) =>
      source.tests.filter(({ kind }) => kind === 'group').map((owner) => ({ source, owner })),
    );
    this.#classesByName = groupBy(classes, ({ owner }) => owner.names.at(-1));
  }

  /** The scope's own test of that name, or else the one that it inherits. */
  testsNamed(scope: Scope, name: string): FoundTest[] {
    for (const { source, owner } of this.#lineage(scope, [])) {
      const found = definitionsNamed(source, [...owner.names, name]);
      if (found.length > 0) return found.map((test) => ({ file: source.file, test }));
    }
    return [];
  }

  /** The class and then its bases from left to right, with a shared base after all its heirs. */
  #lineage(scope: Scope, heirs: readonly TestCase[]): Scope[] {
    if (heirs.includes(scope.owner)) return [];
    const above = this.#basesOf(scope).flatMap((base) =>
      this.#lineage(base, [...heirs, scope.owner]),
    );
    return [scope, ...unique(above.reverse()).reverse()];
  }

  /** A base is in the class's own file, or else in the one file that fits. */
  #basesOf({ source, owner }: Scope): Scope[] {
    const header = source.file.slice({ start: owner.nameSpan.end, end: owner.body.start });
    return (header.match(/\w+/g) ?? []).flatMap((name) => {
      const named = (this.#classesByName.get(name) ?? []).filter((each) => each.owner !== owner);
      const local = named.filter((each) => each.source === source);
      const imported = named.filter((each) =>
        source.file.text.includes(stemOf(each.source.file.path)),
      );
      return [local, named, imported].find(({ length }) => length === 1) ?? [];
    });
  }
}
