/** behave: a case names the feature's file and title, and then a scenario. */

import { stemOf } from '../../text/paths';
import { matchEach, oneOf, testsOfSource, type Matcher, type TestSource } from './model';
import { spaced } from './titles';

export function scenarioMatcher(sources: readonly TestSource[]): Matcher {
  const titleOf = (line = ''): string => spaced(line.slice(line.indexOf(':') + 1));
  const features = sources.map((source) => ({
    source,
    ending: `.${stemOf(source.file.path)}.${titleOf(source.tests[0]?.names[0]).trim()}`,
  }));
  return (_, cases) =>
    matchEach(cases, ({ classname, name }) => {
      // A row of an outline ends in ` -- @1.2 Name of its examples`.
      const title = spaced(name.split(' -- @', 1)[0] ?? '');
      return oneOf(
        features
          .filter(({ ending }) => `.${classname}`.endsWith(ending))
          .flatMap(({ source }) => testsOfSource(source))
          .filter(({ test }) => titleOf(test.names[0]) === title),
      );
    });
}
