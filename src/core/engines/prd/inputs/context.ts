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
import { committedText, readGitPast, type NamedVersion } from './gitPast';

/** What the command line may give in place of what would be found. */
export interface PrdReviewOptions {
  readonly prior?: NamedVersion;
  /** The changelog as it was beside that prior version. */
  readonly readPriorChangelog?: (path: string) => Promise<string>;
  readonly specKind?: SpecKind;
  readonly threshold?: number;
  readonly state?: SourceFile;
  readonly editAudit?: SourceFile;
  readonly sectionDecisions?: SourceFile;
}

export interface PastVersion {
  readonly prd: Prd;
  readonly name: string;
}

/** A PRD, with everything that its rules may consult. */
export interface PrdContext {
  readonly project: Project;
  readonly prd: Prd;
  readonly specKind: SpecKind | undefined;
  readonly requirementStyle: Template['requirementStyle'];
  /** Undefined when none are declared, and they must be guessed. */
  readonly axes: readonly string[] | undefined;
  readonly threshold: number;

  /** An update is `declared` by a flag or `state.json`, and `inferred` from a published version in git. */
  readonly update: 'declared' | 'inferred' | undefined;
  readonly prior: PastVersion | undefined;
  /** The version whose ids may never change: the last published one. */
  readonly published: PastVersion | undefined;
  /** Why git could not supply those. */
  readonly historyObstacle: string | undefined;

  /** By key, with the id that takes over, if any. */
  readonly queuedDeletions: ReadonlyMap<string, string | undefined>;
  readonly editAudit: EditAudit | undefined;
  readonly decisions: readonly SectionDecision[] | undefined;
  readonly changelog: {
    readonly path: string;
    readonly file?: SourceFile;
    readonly priorText?: string;
  };
  /** Faults in the side inputs. What was valid in them still counts. */
  readonly problems: readonly Problem[];
}

const USUAL_THRESHOLD = 0.7;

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
  const past = await readGitPast(project.host, file);
  const isDeclared = given !== undefined || state?.value?.mode_kind === 'update';
  // With no lifecycle there are no drafts: the version that the user names is the contract.
  const givenIsContract = given && (!template.lifecycle || isPublished(given.file));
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
    threshold: options.threshold ?? declared.threshold ?? USUAL_THRESHOLD,
    update: isDeclared ? 'declared' : past.wasPublished ? 'inferred' : undefined,
    prior: asVersion(given ?? past.prior),
    published: asVersion(givenIsContract ? given : past.published),
    historyObstacle: past.obstacle,
    queuedDeletions: queuedDeletions(prd, state?.value),
    editAudit: audit?.value,
    decisions: decisions?.value,
    changelog: {
      path: changelogPath,
      file: changelog,
      priorText:
        changelog &&
        (await (options.readPriorChangelog?.(changelogPath) ??
          committedText(project.host, changelog))),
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
