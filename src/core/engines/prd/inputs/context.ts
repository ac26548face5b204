import type { SpecKind } from '../../../project/configSchema';
import type { Project } from '../../../project/project';
import { declarationsOf } from '../../../specs/prd/declarations';
import { idsInText } from '../../../specs/prd/ids';
import type { Prd } from '../../../specs/prd/prd';
import { prdOf } from '../../../specs/prd/read';
import {
  findState,
  readDecisions,
  readEditAudit,
  readState,
  sidecarPath,
  type AuditEntry,
  type EditAudit,
  type SectionDecision,
  type State,
} from '../../../specs/prd/sideInputs';
import type { Template } from '../../../specs/prd/templates';
import type { JsonDocument } from '../../../text/json';
import { folderOf, joinPath, normalizePath } from '../../../text/paths';
import type { Location } from '../../../text/position';
import type { Problem } from '../../../text/problem';
import type { SourceFile } from '../../../text/sourceFile';
import { committedText, NO_HISTORY, readPrdHistory, type NamedVersion } from './history';
import { isRelease, pastVersionsOf, type PastVersions } from './pastVersions';
import { spentEntriesOf } from './spentEntries';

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

export interface CurrentAudit {
  /** The entries that may justify the current edits. */
  readonly edits: readonly AuditEntry[];
  /** The entries that were written for an earlier release. */
  readonly spent: readonly AuditEntry[];
  readonly locate: (entry: AuditEntry) => Location;
}

/** A PRD, and how it is meant to be written. */
export interface PrdText {
  readonly prd: Prd;
  readonly requirementStyle: Template['requirementStyle'];
}

/**
 * A PRD, with everything that its rules may consult. A rule must declare `uses: ['history']` to
 * read the past versions, `update`, `historyObstacle` or `changelog.priorText`.
 */
export interface PrdContext extends PrdText, PastVersions {
  readonly project: Project;
  readonly specKind: SpecKind | undefined;
  /** Undefined when none are declared, and they must be guessed. */
  readonly axes: readonly string[] | undefined;
  readonly threshold: number;

  /** A flag or `state.json` says that this is an update, and the text is not the prior one. */
  readonly owesEditAudit: boolean;
  /** An update that is not declared is `inferred` when git has a published version. */
  readonly update: 'declared' | 'inferred' | undefined;
  /** Why git could not supply the earlier versions. */
  readonly historyObstacle: string | undefined;

  /** The key of each id queued for deletion, with its successor's id, if any. */
  readonly queuedDeletions: ReadonlyMap<string, string | undefined>;
  readonly editAudit: CurrentAudit | undefined;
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

  const given = options.prior ?? priorInState(project, file, state?.value);
  const history = options.skipHistory ? NO_HISTORY : await readPrdHistory(project.host, file);
  const isDeclaredUpdate = given !== undefined || state?.value?.mode_kind === 'update';
  const wasPublished = history.versions.some((version) => isRelease(version.file, project.host));
  const past = pastVersionsOf(project.host, prd, history.versions, given);
  const spent = auditFile
    ? await spentEntriesOf(project.host, auditFile, past, history.versions)
    : [];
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
    owesEditAudit: isDeclaredUpdate && given?.file.text !== file.text,
    update: isDeclaredUpdate ? 'declared' : wasPublished ? 'inferred' : undefined,
    ...past,
    historyObstacle: history.obstacle,
    queuedDeletions: queuedDeletions(prd, state?.value),
    editAudit: audit && currentAudit(audit, spent),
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

function currentAudit(
  { value, locate }: JsonDocument<EditAudit>,
  spent: readonly AuditEntry[],
): CurrentAudit | undefined {
  if (!value) return undefined;
  return {
    edits: value.edits.filter((entry) => !spent.includes(entry)),
    spent,
    locate: (entry) => locate(['edits', value.edits.indexOf(entry), 'justification']),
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
