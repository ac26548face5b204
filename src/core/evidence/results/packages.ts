/** Go and Rust: a case names a package or crate, which a manifest ties to a folder. */

import { groupBy } from '../../collections';
import { memoize } from '../../memoize';
import type { FoundTest } from '../../tests/projectTests';
import { ancestorsOf, folderOf, joinPath, relativePath } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import type { ReportedCase } from './junit';
import { matchEach, oneOf, testsOfSource, type Matcher, type TestSource } from './model';
import { bestFits, leadOf, spaced, titlesIn, type Titled } from './titles';

export type OpenFile = (path: string) => SourceFile | undefined;

const GO_MODULE = /^module[ \t]+"?([^\s"]+)/m;
const CRATE_NAME = /^\[package\][^[]{0,2000}?^name[ \t]*=[ \t]*["']([\w-]+)/m;

export function goMatcher(sources: readonly TestSource[], open: OpenFile): Matcher {
  const packages = [...groupBy(sources, ({ file }) => folderOf(file.path))].map(
    ([folder, files]) => {
      const module = manifestAround(joinPath(folder, '_'), 'go.mod', GO_MODULE, open);
      const below = relativePath(module?.folder ?? '', folder);
      return { files, path: [module?.name, below].filter(Boolean).join('/'), isExact: !!module };
    },
  );

  function filesOf({ classname, suites }: ReportedCase): TestSource[] {
    // Older converters give the whole import path only as the suite's name.
    const written = suites.findLast((name) => name.endsWith(classname)) ?? classname;
    const fitting = packages.filter(
      ({ path, isExact }) => path === written || (!isExact && `${written}/`.endsWith(`${path}/`)),
    );
    return fitting.sort((a, b) => b.path.length - a.path.length)[0]?.files ?? [];
  }

  return (_, cases) =>
    matchEach(cases, (reported) => {
      const files = filesOf(reported);
      if (/^\[(?:build|setup) failed\]$/.test(reported.name) && files.length > 0)
        return { tests: files.flatMap(testsOfSource), isCertain: true };
      return oneOf(goTestsNamed(files, reported.name));
    });
}

/** Go writes a space in a subtest's title as an underscore. */
const asGoTitle = (title: string): string => spaced(title.replaceAll('_', ' '));
const goTitlesIn = memoize((source: TestSource) =>
  groupBy(titlesIn(source, '/', asGoTitle), ({ test }) => test.names[0]),
);

/** `TestDue/late`: the subtest, the method of a test suite, or else the test around it. */
function goTestsNamed(files: readonly TestSource[], name: string): FoundTest[] {
  const [outer = '', inner] = name.split('/');
  const under = (root: string | undefined): Titled[] =>
    files.flatMap((file) => goTitlesIn(file).get(root) ?? []);
  const isMethod = (found: FoundTest): boolean => leadOf(found).endsWith(')');
  const own = under(outer).filter((found) => !isMethod(found));
  if (own.length === 0) return [];
  const choices = [
    bestFits(own, asGoTitle(name)),
    under(inner).filter(isMethod),
    own.filter(({ test }) => test.names.length === 1),
  ];
  return choices.find(({ length }) => length > 0) ?? [];
}

export function rustMatcher(sources: readonly TestSource[], open: OpenFile): Matcher {
  const tests = sources.flatMap((source) => {
    const crate = manifestAround(source.file.path, 'Cargo.toml', CRATE_NAME, open);
    const { binary, modules } = placeInCrate(source.file.path);
    return testsOfSource(source).map((found) => {
      const path = [...modules, ...found.test.names].join('::');
      return { ...found, path, binary, crate: crate?.name };
    });
  });
  const byPath = groupBy(tests, ({ path }) => path);

  return (_, cases) =>
    matchEach(cases, ({ classname, name }) => {
      const [crate, target = ''] = classname.split('::');
      const binary = target.replace(/^\w+\//, '');
      // The rows of a parametrised test are functions in a module of the test's name.
      for (const path = name.split('::'); path.length > 0; path.pop()) {
        const found = byPath
          .get(path.join('::'))
          ?.filter(
            (test) => (test.crate ?? crate) === crate && isInBinary(test.binary, target, binary),
          );
        if (found?.length) return oneOf(found);
      }
      return undefined;
    });
}

function isInBinary(own: string | undefined, target: string, binary: string): boolean {
  return own === undefined ? target === '' || target.startsWith('bin/') : own === binary;
}

/** Each file or folder directly in `tests` or `src/bin` is a binary. The rest of `src` has no name. */
function placeInCrate(path: string): { binary: string | undefined; modules: string[] } {
  const names = path.replace(/\.rs$/, '').split('/');
  const source = names.lastIndexOf('src');
  const [first, ...rest] = names.slice((source < 0 ? names.indexOf('tests') : source) + 1);
  const inner = source >= 0 && first === 'bin' ? rest : [first ?? '', ...rest];
  const hasBinary = source < 0 || first === 'bin';
  return {
    binary: hasBinary ? inner[0] : undefined,
    modules: inner.slice(Number(hasBinary)).filter((name) => !/^(?:lib|main|mod)$/.test(name)),
  };
}

function manifestAround(
  path: string,
  fileName: string,
  namePattern: RegExp,
  open: OpenFile,
): { folder: string; name: string } | undefined {
  for (const folder of ancestorsOf(path)) {
    const name = namePattern.exec(open(joinPath(folder, fileName))?.text ?? '')?.[1];
    if (name !== undefined) return { folder, name };
  }
  return undefined;
}
