import { languageOf } from '../../languages';
import type { Language } from '../../languages/language';
import type { Import } from '../../languages/names';
import { fileFacts } from '../../project/facts';
import type { SourceFile } from '../../text/sourceFile';
import { isBalanced } from '../code/tokens';
import { readTestFile } from '../testFile';
import { DefinitionReader, placeOf, type Definition } from './definitions';
import { Flow } from './flow';
import { summarizeScenario } from './scenarios';

/** All that the judge needs from one version of a file. Plain data, so that it can be cached. */
export interface FileSummary {
  /** They start with one for each of the file's `TestCase`s, in the same order. */
  readonly definitions: readonly Definition[];
  readonly imports: readonly Import[];
  /** From 1. A runner cannot load such a file. */
  readonly syntaxErrorLine?: number | undefined;
}

export const summarizeFile = fileFacts(
  'test checks',
  async (original, host): Promise<FileSummary> => {
    const { tests } = await readTestFile(original, host);
    const file = original.copy();
    const language = languageOf(file.path);
    if (!language) {
      const definitions = tests.map((test, index) => ({
        ...placeOf(test, index, tests),
        ...summarizeScenario(file, test),
      }));
      return { definitions, imports: [] };
    }

    const flow = Flow.of(
      await host.syntax.match(language.grammar, language.checks.query, file.text),
    );
    return {
      definitions: new DefinitionReader(file, language, flow, tests).read(),
      imports: flow.spans('import').flatMap((span) => language.graph.readImports(file.slice(span))),
      syntaxErrorLine: syntaxErrorLine(file, language, flow),
    };
  },
);

/** Where the grammar lags behind the language, only brackets that do not pair up prove an error. */
function syntaxErrorLine(file: SourceFile, language: Language, flow: Flow): number | undefined {
  const [error] = flow.spans('error');
  if (!error) return undefined;
  const { hasCompleteGrammar, lexicon } = language.checks;
  const isProven = hasCompleteGrammar === true || !isBalanced(file.text, lexicon);
  return isProven ? file.lineAt(error.start).index + 1 : undefined;
}
