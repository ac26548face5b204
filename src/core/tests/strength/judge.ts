/** Says whether a test runs and can fail. When in doubt, a test is sound. */

import { lazy, memoize, remember } from '../../memoize';
import type { Project } from '../../project/project';
import type { SourceFile } from '../../text/sourceFile';
import type { TestCase, TestFile } from '../model';
import { readTestFile } from '../testFile';
import type { Definition } from './definitions';
import { childrenOf, Helpers, parentOf, readModule, type Module, type Placed } from './helpers';
import { canFail, skipped, SOUND, verdictOn, type Check, type TestVerdict } from './verdict';

/** The judge of one version of a file. The file need not be the project's own version. */
export async function judgeOf(project: Project, file: SourceFile): Promise<Judge> {
  return judges(project)(file);
}

/** Call this just before the files' tests are read, and each file is parsed once instead of twice. */
export function prepareJudges(project: Project, files: readonly SourceFile[]): void {
  // Whoever asks for a judge later gets its failure.
  for (const file of files) judgeOf(project, file).catch(() => undefined);
}

const judges = memoize((project: Project) =>
  memoize(async (file: SourceFile) => {
    const [module, testFile] = await Promise.all([
      readModule(file, project.host),
      readTestFile(file, project.host),
    ]);
    return new Judge(project, module, testFile);
  }),
);

const indexesById = memoize(
  ({ tests }: TestFile) => new Map(tests.map(({ id }, index) => [id, index])),
);

/** The verdict on one test. Its helpers in other files are read from `project`. */
export async function strengthOf(
  project: Project,
  file: SourceFile,
  test: TestCase,
): Promise<TestVerdict> {
  return (await judgeOf(project, file)).verdictOn(test);
}

export class Judge {
  readonly #module: Module;
  readonly #testFile: TestFile;
  /** Most tests are sound by themselves, and then no other file is read. */
  readonly #helpers: () => Promise<Helpers>;

  constructor(project: Project, module: Module, testFile: TestFile) {
    this.#module = module;
    this.#testFile = testFile;
    this.#helpers = lazy(() => Helpers.around(project, module));
  }

  /** From 1. No test of such a file runs. */
  get syntaxErrorLine(): number | undefined {
    return this.#module.syntaxErrorLine;
  }

  /** Whether a test is sound by its own file alone, whatever other files come to hold. */
  isSoundAlone(test: TestCase): boolean {
    const placed = this.#place(test);
    return skipOf(placed) === undefined && hasSoundCheck(placed);
  }

  async verdictOn(test: TestCase): Promise<TestVerdict> {
    return this.#judge(this.#place(test));
  }

  /** The verdicts on the tests that a class takes from its bases. */
  async verdictsOnInherited(group: TestCase): Promise<TestVerdict[]> {
    const placed = this.#place(group);
    if (group.kind !== 'group' || skipOf(placed) !== undefined) return [];
    const bases = (await this.#helpers()).withBases(placed).slice(1);
    const tests = bases.flatMap(childrenOf).filter(({ definition }) => definition.kind === 'test');
    return Promise.all(tests.map((test) => this.#judge(test)));
  }

  #place({ id }: TestCase): Placed {
    const definition = this.#module.definitions[indexesById(this.#testFile).get(id) ?? -1];
    if (!definition) throw new Error(`${id} is not in this version of its file`);
    return { module: this.#module, definition };
  }

  async #judge(test: Placed): Promise<TestVerdict> {
    const skip = skipOf(test);
    if (skip !== undefined) return skipped(skip);
    if (hasSoundCheck(test)) return SOUND;
    const helpers = await this.#helpers();
    return remember(verdictsWith(helpers), test.definition, () =>
      verdictOn(checksOf(test, helpers)),
    );
  }
}

const verdictsWith = memoize<Helpers, Map<Definition, TestVerdict>>(() => new Map());

const skipsOfGroups = memoize(({ definitions }: Module) => {
  const hooks = definitions.filter(({ hook, skip }) => hook === 'before' && skip !== undefined);
  return {
    skippedByHook: new Set(hooks.map(({ parent }) => definitions[parent ?? -1])),
    hasFocus: definitions.some(({ isFocused }) => isFocused),
  };
});

function hasSoundCheck({ definition }: Placed): boolean {
  return definition.summary?.checks.includes('sound') === true;
}

function skipOf(test: Placed): string | undefined {
  const { syntaxErrorLine } = test.module;
  if (syntaxErrorLine !== undefined)
    return `its file has a syntax error on line ${syntaxErrorLine}`;
  const { skippedByHook, hasFocus } = skipsOfGroups(test.module);
  let isFocused = false;
  for (let each: Placed | undefined = test; each; each = parentOf(each)) {
    const { definition } = each;
    if (definition.skip !== undefined) return definition.skip;
    if (skippedByHook.has(definition)) return 'it is skipped by its set-up';
    isFocused ||= definition.isFocused === true;
  }
  return hasFocus && !isFocused ? 'its file runs only the tests that are marked "only"' : undefined;
}

/** What a function and its helpers do. */
interface Outcome {
  readonly checks: Check[];
  runsCode: boolean;
  runsCodeForEffect: boolean;
}

function checksOf(test: Placed, helpers: Helpers): Check[] {
  const { checks, runsCode, runsCodeForEffect } = follow(test, helpers, new Set());
  const hollow = checks.filter((check) => !canFail(verdictOn([check])) && !SILENT.includes(check));
  if (hollow.length === 0) {
    const fixtures = (test.definition.mentions ?? []).flatMap(
      (name) => helpers.resolve(name, test).candidates,
    );
    const hooks = runsCode ? helpers.hooksAfter(test) : [];
    const isSound = (each: Placed): boolean =>
      follow(each, helpers, new Set()).checks.includes('sound');
    if ([...fixtures, ...hooks].some(isSound)) return ['sound'];
  }
  // `save(); assert True` is a way to say that `save` does not throw.
  const isSmokeTest =
    hollow.length === 0
      ? runsCode
      : runsCodeForEffect && hollow.every((check) => check === 'always-true');
  return isSmokeTest ? [...checks, 'no-throw'] : checks;
}

/** The flaws of a function that does not try to assert. In a helper they are no flaw. */
const SILENT: readonly Check[] = ['empty', 'no-assertion', 'nothing-runs'];

function follow(from: Placed, helpers: Helpers, visited: Set<Definition>): Outcome {
  const { checks = [], uses = [] } = from.definition.summary ?? {};
  const outcome: Outcome = { checks: [...checks], runsCode: false, runsCodeForEffect: false };
  visited.add(from.definition);
  for (const { path, mayAssert, isForEffect = false } of uses) {
    const { candidates, isCertain } = helpers.resolve(path, from);
    for (const helper of candidates.filter(({ definition }) => !visited.has(definition))) {
      const inner = follow(helper, helpers, visited);
      // A helper that always fails is called on a condition, or is overridden.
      if (inner.checks.includes('sound') || inner.checks.includes('always-fails'))
        outcome.checks.push('sound');
      if (!isCertain) continue;
      outcome.checks.push(...inner.checks.filter((check) => !SILENT.includes(check)));
      outcome.runsCode ||= inner.runsCode;
      outcome.runsCodeForEffect ||= inner.runsCode && isForEffect;
    }
    if (isCertain) continue;
    if (mayAssert) outcome.checks.push('sound');
    outcome.runsCode = true;
    outcome.runsCodeForEffect ||= isForEffect;
  }
  return outcome;
}
