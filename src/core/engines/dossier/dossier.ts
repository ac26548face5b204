import { unique } from '../../collections';
import { prepareSelection } from '../../evidence/selection';
import { SpecLinks } from '../../evidence/specLinks';
import { buildGraph, type Progress } from '../../graph/buildGraph';
import { Network } from '../../graph/network';
import { shortSha } from '../../history/commitGraph';
import { languageOf } from '../../languages';
import type { Project } from '../../project/project';
import { formatProblem } from '../../project/userError';
import { specIndexOf, type SpecIndex } from '../../specs/specIndex';
import { isTestCode } from '../../tests/testPaths';
import { messageOf } from '../../text/wording';
import { NoDossier, type Success } from './outcome';
import { readLog, tracePast, type Log, type Past } from './past';
import { blastRows, calleeRows, callerRows, objectiveRows, postureRows } from './rows/calls';
import { coChangeRows, commitsBySize } from './rows/coChange';
import { placeOf, type DossierContext } from './rows/context';
import { gapRows } from './rows/gaps';
import { governanceRows } from './rows/governance';
import { churnRows, fixRows } from './rows/history';
import { contactsOf, ownershipRows, type Contacts } from './rows/ownership';
import { similarRows } from './rows/similar';
import { centralityRows, communityRows } from './rows/structure';
import { surpriseRows } from './rows/surprises';
import type { Objective } from './targets/objective';
import { resolveTarget } from './targets/resolve';
import { testsToRun, type TestsToRun } from './testsToRun';
import {
  FEWEST_SHARED_COMMITS,
  NOT_APPLICABLE,
  type Place,
  type Row,
  type Tier,
  type TierName,
  type Tiers,
} from './tiers';

/** Plain data, with no verdicts yet: those are given when it is rendered. */
export interface Dossier {
  readonly target: Pick<Objective, 'kind' | 'name'>;
  readonly head: string | null;
  readonly isDirty: boolean;
  readonly exitReason: Success;
  readonly objectiveSymbols: readonly string[];
  readonly tiers: Tiers;
  readonly tests: TestsToRun;
  /** Undefined if there is no history, or nobody is active. */
  readonly contacts: Contacts | undefined;
  /** Where each symbol, file and document that the rows name is. */
  readonly places: readonly (readonly [name: string, place: Place])[];
}

/** A target of more unparsed files than this is no code, and their history is not read. */
const MOST_OTHER_PATHS = 100;

/** Throws `NoDossier` when the target cannot be resolved. Anything else that is missing is only dark. */
export async function buildDossier(
  project: Project,
  target: string,
  progress?: Progress,
): Promise<Dossier> {
  const { problems } = project.config();
  if (problems.length > 0)
    throw new NoDossier('invalid_input', problems.map(formatProblem).join('\n'));

  const tryLog = (paths: readonly string[]): Promise<Log | string> =>
    readLog(project, paths).catch(messageOf);
  // Start git early, so that it runs while the graph is built.
  const sourceLog = tryLog([]);
  await progress?.('Listing files');
  // Asked for together, the graph and the choice of tests share one parse of each file.
  prepareSelection(project);
  // This thread reads the documents while others parse the code.
  const [graph, specs] = await Promise.all([
    buildGraph(project, progress),
    readSpecs(project, progress),
  ]);
  const network = new Network(graph, project.host.cache);
  await Promise.allSettled([project.host.repository()]);
  const around = { project, network, specs, links: new SpecLinks(project, network) };
  const objective = await resolveTarget(target, around);
  const symbols = objective.selections.map(({ symbol }) => symbol);
  const { brokenCalls = [] } = objective;
  const context: DossierContext = {
    ...around,
    ...(brokenCalls.length > 0 && {
      network: new Network(
        { ...graph, edges: [...graph.edges, ...brokenCalls] },
        project.host.cache,
      ),
    }),
    objective,
    symbols,
    ids: new Set(symbols.map(({ id }) => id)),
  };

  await progress?.('Reading history');
  const others =
    symbols.length > 0
      ? []
      : objective.paths.filter((path) => !languageOf(path)).slice(0, MOST_OTHER_PATHS);
  const log = await (others.length > 0 ? tryLog(others) : sourceLog);
  const traced = graph.symbols.filter(
    ({ id, kind, test }) => kind !== 'module' && (!test || context.ids.has(id)),
  );
  const past =
    typeof log === 'string'
      ? log
      : tracePast(log, traced, unique([...graph.paths, ...objective.paths]));

  await progress?.('Working out the tiers');
  const tiers = await tiersOf(context, past);
  await progress?.('Choosing tests');
  const tests = await testsToRun(context);
  const isDegraded = Object.values(tiers).some(({ dark }) => dark && dark !== NOT_APPLICABLE);
  return {
    target: { kind: objective.kind, name: objective.name },
    head: typeof log === 'string' ? null : shortSha(log.head),
    isDirty: typeof log !== 'string' && log.uncommitted.length + log.untracked.length > 0,
    exitReason: isDegraded ? 'package_generated_degraded' : 'package_generated',
    objectiveSymbols: [...context.ids],
    tiers,
    tests,
    contacts: typeof past === 'string' ? undefined : contactsOf(context, past),
    places: placesOf(context, tiers, tests),
  };
}

async function readSpecs(project: Project, progress?: Progress): Promise<SpecIndex> {
  await progress?.('Reading documents');
  return specIndexOf(project);
}

/** `history` is a string when there is none, and then gives the reason. */
async function tiersOf(context: DossierContext, history: Past | string): Promise<Tiers> {
  const past = typeof history === 'string' ? undefined : history;
  const noHistory = typeof history === 'string' && history;
  const noGraph = graphObstacle(context);
  const noEdges =
    noGraph ||
    (context.network.backbone().length === 0 && 'no trusted call joins two production symbols');
  const fewCommits =
    past !== undefined &&
    commitsBySize(past.log).usable.size < FEWEST_SHARED_COMMITS &&
    `fewer than ${FEWEST_SHARED_COMMITS} commits can be used`;

  function tier<Name extends TierName>(
    dark: string | false,
    rowsOf: (context: DossierContext) => Row<Name>[],
  ): Tier<Name> {
    return { dark, rows: dark ? [] : rowsOf(context) };
  }
  function fromHistory<Name extends TierName>(
    dark: string | false,
    rowsOf: (context: DossierContext, past: Past) => Row<Name>[],
  ): Tier<Name> {
    return tier(noHistory || dark, () => (past ? rowsOf(context, past) : []));
  }

  // A suspected artifact needs no community to be seen.
  const surprises = tier<'surprises'>(noGraph, surpriseRows);
  const noDocuments = context.specs.all.length === 0 && NOT_APPLICABLE;
  const governance = noDocuments ? [] : await governanceRows(context, past);
  const similar = noGraph ? [] : similarRows(context);
  const tiers: Omit<Tiers, 'coverage-gaps'> = {
    'objective-symbols': tier(noGraph, objectiveRows),
    callers: tier(noGraph, callerRows),
    callees: tier(noGraph, calleeRows),
    'blast-radius': tier(noGraph, blastRows),
    'test-posture': tier(noGraph || testObstacle(context), postureRows),
    surprises: surprises.rows.length > 0 ? surprises : tier(noEdges, () => []),
    churn: fromHistory(noGraph, churnRows),
    'co-change': fromHistory(fewCommits, coChangeRows),
    'community-span': tier(noEdges, communityRows),
    centrality: tier(noEdges, centralityRows),
    similar: tier(noGraph, () => similar),
    'fix-history': fromHistory(false, fixRows),
    ownership: fromHistory(false, ownershipRows),
    governance: tier(noDocuments, () => governance),
  };
  return { ...tiers, 'coverage-gaps': { dark: false, rows: gapRows(context, past, tiers) } };
}

function graphObstacle({ network: { graph }, objective, symbols }: DossierContext): string | false {
  if (symbols.length > 0 || objective.paths.some((path) => graph.paths.includes(path)))
    return false;
  if (objective.paths.length > 0 || objective.kind === 'folder')
    return 'no file of the target is source that could be parsed';
  return graph.paths.length === 0 && 'the project has no code that could be parsed';
}

function testObstacle({ project, network: { graph } }: DossierContext): string | false {
  const isTest = (path: string): boolean => isTestCode(path, project.config().paths);
  const hasUnread = graph.gaps.some(({ path, reason }) => reason !== 'vendored' && isTest(path));
  return (
    hasUnread &&
    !graph.symbols.some(({ test, kind }) => test && kind !== 'module') &&
    'none of the test files could be parsed'
  );
}

function placesOf(
  { network, specs, objective }: DossierContext,
  tiers: Tiers,
  tests: TestsToRun,
): Dossier['places'] {
  const testPaths = tests.files.map(({ path }) => path);
  const files = new Map([
    ...[...network.graph.paths, ...objective.paths, ...testPaths].map(
      (path) => [path, path] as const,
    ),
    ...specs.all.map(({ id, file }) => [id, file.path] as const),
  ]);
  const values = Object.values(tiers).flatMap(({ rows }) =>
    rows.flatMap((row): unknown[] => Object.values(row)),
  );
  return unique([
    objective.name,
    ...values,
    ...tests.named.map(({ symbol }) => symbol),
    ...testPaths,
  ])
    .filter((value) => typeof value === 'string')
    .flatMap((name) => {
      const [symbol, path] = [network.symbol(name), files.get(name)];
      const place = symbol ? placeOf(symbol) : path === undefined ? undefined : { path, line: 1 };
      return place ? [[name, place] as const] : [];
    });
}
