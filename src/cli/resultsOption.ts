import { Option } from 'commander';

export interface ResultsFlag {
  readonly results?: readonly string[];
}

export function resultsOption(): Option {
  return new Option(
    '--results <file>',
    'a JUnit XML report, or a folder of them; may be given more than once',
  ).argParser((path, earlier: readonly string[] | undefined) => [...(earlier ?? []), path]);
}
