import { languageOf } from '../../languages';
import type { Language } from '../../languages/language';
import type { Import } from '../../languages/names';
import { codeFacts } from '../../project/facts';
import type { CodeReader } from '../../project/ports';
import type { SourceFile } from '../../text/sourceFile';
import { isBalanced } from '../code/tokens';
import { testFileReader } from '../testFile';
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

export const checksReader: CodeReader<FileSummary> = {
  kind: 'test checks',
  async read(file, syntax) {
    const language = languageOf(file.path);
    // Asked for together, the two queries share one parse.
    const [{ tests }, matches = []] = await Promise.all([
      testFileReader.read(file, syntax),
      language && syntax.match(language.grammar, language.checks.query, file.text),
    ]);
    if (!language) {
      const definitions = tests.map((test, index) => ({
        ...placeOf(test, index, tests),
        ...summarizeScenario(file, test),
      }));
      return { definitions, imports: [] };
    }

    const flow = Flow.of(matches);
    return {
      definitions: new DefinitionReader(file, language, flow, tests).read(),
      imports: flow.spans('import').flatMap((span) => language.graph.readImports(file.slice(span))),
      syntaxErrorLine: syntaxErrorLine(file, language, flow),
    };
  },
};

export const summarizeFile = codeFacts(checksReader);

/** Where the grammar lags behind the language, only brackets that do not pair up prove an error. */
function syntaxErrorLine(file: SourceFile, language: Language, flow: Flow): number | undefined {
  const [error] = flow.spans('error');
  if (!error) return undefined;
  const { hasCompleteGrammar, lexicon } = language.checks;
  const isProven = hasCompleteGrammar === true || !isBalanced(file.text, lexicon);
  return isProven ? file.lineAt(error.start).index + 1 : undefined;
}
