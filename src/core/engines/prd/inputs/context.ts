import type { SpecKind } from '../../../project/configSchema';
import type { Project } from '../../../project/project';
import { declarationsOf } from '../../../specs/prd/declarations';
import { isPublished } from '../../../specs/prd/fields';
import { idsInText } from '../../../specs/prd/ids';
import type { Prd } from '../../../specs/prd/prd';
import { prdOf, readPrd } from '../../../specs/prd/read';
import {
  findState,
  readDecisions,
  readEditAudit,
  readState,
  sidecarPath,
  type EditAudit,
  type SectionDecision,
  type State,
} from '../../../specs/prd/sideInputs';
import type { Template } from '../../../specs/prd/templates';
import { folderOf, joinPath, normalizePath } from '../../../text/paths';
import type { Problem } from '../../../text/problem';
import type { SourceFile } from '../../../text/sourceFile';
import { committedText, NO_HISTORY, readPrdHistory, type NamedVersion } from './history';

/** Inputs that replace the ones found in the project, such as those from the command line. */
export interface PrdReviewOptions {
  readonly prior?: NamedVersion;
  /** The changelog as of the prior version. */
  readonly readPriorChangelog?: (path: string) => Promise<string>;
  readonly specKind?: SpecKind;
  readonly threshold?: number;
  readonly state?: SourceFile;
  readonly editAudit?: SourceFile;
  readonly sectionDecisions?: SourceFile;
  /** Runs no git. Correct only when no enabled rule uses history. */
  readonly skipHistory?: boolean;
}

export interface PastVersion {
  readonly prd: Prd;
  readonly name: string;
}

/**
 * A PRD, with everything that its rules may consult. A rule must declare `uses: ['history']` to
 * read `update`, `prior`, `published`, `historyObstacle` or `changelog.priorText`.
 */
export interface PrdContext {
  readonly project: Project;
  readonly prd: Prd;
  readonly specKind: SpecKind | undefined;
  readonly requirementStyle: Template['requirementStyle'];
  /** Undefined when none are declared, and they must be guessed. */
  readonly axes: readonly string[] | undefined;
  readonly threshold: number;

  /** Whether a flag or `state.json` says that this is an update. */
  readonly isDeclaredUpdate: boolean;
  /** An update that is not declared is `inferred` when git has a published version. */
  readonly update: 'declared' | 'inferred' | undefined;
  readonly prior: PastVersion | undefined;
  /** The version whose ids may never change: the last published one. */
  readonly published: PastVersion | undefined;
  /** Why git could not supply the earlier versions. */
  readonly historyObstacle: string | undefined;

  /** The key of each id queued for deletion, with its successor's id, if any. */
  readonly queuedDeletions: ReadonlyMap<string, string | undefined>;
  readonly editAudit: EditAudit | undefined;
  readonly decisions: readonly SectionDecision[] | undefined;
  readonly changelog: {
    readonly path: string;
    readonly file?: SourceFile;
    readonly priorText?: string;
  };
  /** Errors in the side inputs. Their valid parts are still used. */
  readonly problems: readonly Problem[];
}

const DEFAULT_THRESHOLD = 0.7;

export async function prdContextOf(
  project: Project,
  file: SourceFile,
  options: PrdReviewOptions,
): Promise<PrdContext> {
  const stateFile = options.state ?? findState(project, file.path);
  const auditFile = options.editAudit ?? project.file(sidecarPath(file.path, 'edit-audit'));
  const decisionsFile =
    options.sectionDecisions ?? project.file(sidecarPath(file.path, 'section-decisions'));
  const [state, audit, decisions] = [
    stateFile && readState(stateFile),
    auditFile && readEditAudit(auditFile),
    decisionsFile && readDecisions(decisionsFile),
  ];

  const declared = declarationsOf(project, file, state?.value);
  const prd = prdOf(project, file, declared);
  const { template } = prd;
  const asVersion = (earlier: NamedVersion | undefined): PastVersion | undefined =>
    earlier && { prd: readPrd(earlier.file, template, declared.overrides), name: earlier.name };

  const given = options.prior ?? priorInState(project, file, state?.value);
  const history = options.skipHistory ? NO_HISTORY : await readPrdHistory(project.host, file);
  const isDeclaredUpdate = given !== undefined || state?.value?.mode_kind === 'update';
  // A template with no lifecycle has no drafts, so the given version counts as published.
  const isGivenPublished = given && (!template.lifecycle || isPublished(given.file));
  const changelogPath = normalizePath(
    state?.value?.changelog_path ?? joinPath(folderOf(file.path), 'CHANGELOG.md'),
  );
  const changelog = template.lifecycle ? project.file(changelogPath) : undefined;

  return {
    project,
    prd,
    specKind: options.specKind ?? declared.specKind ?? template.specKind,
    requirementStyle: declared.requirementStyle ?? template.requirementStyle,
    axes: declared.axes,
    threshold: options.threshold ?? declared.threshold ?? DEFAULT_THRESHOLD,
    isDeclaredUpdate,
    update: isDeclaredUpdate ? 'declared' : history.wasPublished ? 'inferred' : undefined,
    prior: asVersion(given ?? history.prior),
    published: asVersion(isGivenPublished ? given : history.published),
    historyObstacle: history.obstacle,
    queuedDeletions: queuedDeletions(prd, state?.value),
    editAudit: audit?.value,
    decisions: decisions?.value,
    changelog: {
      path: changelogPath,
      file: changelog,
      priorText:
        changelog && !options.skipHistory
          ? await (options.readPriorChangelog?.(changelogPath) ??
              committedText(project.host, changelog))
          : undefined,
    },
    problems: [declared, state, audit, decisions].flatMap((input) => input?.problems ?? []),
  };
}

function priorInState(
  project: Project,
  file: SourceFile,
  state: State | undefined,
): NamedVersion | undefined {
  const path = normalizePath(state?.existing_spec_path ?? file.path);
  const prior =
    state?.mode_kind === 'update' && path !== file.path ? project.file(path) : undefined;
  return prior && { file: prior, name: path };
}

function queuedDeletions(prd: Prd, state: State | undefined): PrdContext['queuedDeletions'] {
  const inFile = idsInText(prd.field('pendingdeletions')?.value ?? '').map(({ id }) => ({
    id,
    successor: undefined,
  }));
  const queued = [...inFile, ...(state?.pending_published_id_deletions ?? [])];
  return new Map(
    queued.flatMap(({ id, successor }) =>
      idsInText(id).map(({ key }) => [key, successor ?? undefined]),
    ),
  );
}
