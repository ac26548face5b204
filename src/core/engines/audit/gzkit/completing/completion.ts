/** Completing a brief, in two steps with a run of the project's tests between them. */

import { historyOf } from '../../../../history/history';
import { isSourceCode, uncommittedWork } from '../../../../history/uncommitted';
import { languageOf } from '../../../../languages';
import type { Commit } from '../../../../project/ports';
import type { Project } from '../../../../project/project';
import { UserError } from '../../../../project/userError';
import { summaryIn } from '../../../../specs/gzkit/documents/evidence';
import { hasContent } from '../../../../specs/gzkit/documents/placeholder';
import { shortId } from '../../../../specs/gzkit/ids';
import type { Problem } from '../../../../text/problem';
import { messageOf } from '../../../../text/wording';
import { deletedRequirementsOf } from '../deletedRequirements';
import { completionEdits, type FileEdits } from './edits';
import { findObpi, needsAttestation, type NamedObpi } from './namedObpi';
import { completionRows, withdrawalRows, type Attestation, type NewRow } from './newRows';
import { findObstacles, foreseeBackfills, obstaclesInBrief } from './obstacles';

/** What is known before the tests run. */
export interface CompletionPlan {
  readonly id: string;
  /** It has a receipt that proves it, so there is nothing to do. */
  readonly isComplete: boolean;
  readonly obstacles: readonly Problem[];
  /** What the audit will find once the receipt is there. */
  readonly warnings: readonly Problem[];
  /** The id of the commit to test. */
  readonly commit: string;
  /** The brief's own Implementation Summary, if it has one. */
  readonly summary: string | undefined;
  readonly needsAttestation: boolean;
  /** The usual test command of the language that its tests are in. */
  readonly usualCommand: string | undefined;
}

/** What the user says. Each is needed only where the plan asks for it. */
export interface CompletionAnswers {
  readonly summary?: string | undefined;
  readonly attestor?: string | undefined;
  readonly attestation?: string | undefined;
}

export interface PassedRun {
  readonly command: string;
  readonly commit: string;
}

/** What to write. Both lists are empty if it is there already. */
export interface LedgerChange {
  readonly adrId: string;
  readonly rows: readonly NewRow[];
  readonly edits: readonly FileEdits[];
}

export async function planCompletion(project: Project, id: string): Promise<CompletionPlan> {
  const named = await findObpi(project, id);
  const { brief, requirements } = named.obpi;
  const head = await headOf(project);
  const isComplete = await isProven(named);
  const [tag] = requirements.flatMap(({ tags }) => tags);
  return {
    id: shortId(named.obpi.id),
    isComplete,
    obstacles: isComplete ? [] : await findObstacles(named),
    warnings: isComplete ? [] : await foreseeBackfills(named, head),
    commit: head.id,
    summary: brief && summaryIn(brief.file),
    needsAttestation: needsAttestation(named),
    usualCommand: tag && languageOf(tag.file.path)?.tests.command,
  };
}

/** Throws if an answer is missing, so that nobody waits for the tests in vain. */
export function checkAnswers(
  plan: Pick<CompletionPlan, 'id' | 'summary' | 'needsAttestation'>,
  answers: CompletionAnswers,
): { summary: string; attestation: Attestation | undefined } {
  const summary = answers.summary?.trim() ?? plan.summary ?? '';
  if (!hasContent(summary))
    throw new UserError(
      `${plan.id} needs a summary of what was built. Give one with --summary, or write it under Implementation Summary in the brief.`,
    );
  const attestor = answers.attestor?.trim() ?? '';
  if (!hasContent(attestor) && (plan.needsAttestation || answers.attestation !== undefined))
    throw new UserError(
      `${plan.id} needs a person to attest that it is done. Give their name with --attestor.`,
    );
  const statement = answers.attestation?.trim() || `${attestor} attests that ${plan.id} is done.`;
  return { summary, attestation: hasContent(attestor) ? { attestor, statement } : undefined };
}

/** `project` must be read after the run, so that a change during the run is seen. */
export async function completionChange(
  project: Project,
  id: string,
  run: PassedRun,
  answers: CompletionAnswers,
): Promise<LedgerChange> {
  const named = await findObpi(project, id);
  const adrId = named.adr.id;
  if (await isProven(named)) return { adrId, rows: [], edits: [] };

  const head = await headOf(project);
  const changed = (await uncommittedWork(project)).filter(isSourceCode);
  if (head.id !== run.commit || changed.length > 0)
    throw new UserError(
      `${changed[0] ?? 'HEAD'} changed while the tests ran, so nothing was recorded. Commit any changes, and try again.`,
    );
  UserError.throwIfAny(obstaclesInBrief(named));

  const { brief } = named.obpi;
  const asked = {
    id: shortId(named.obpi.id),
    summary: brief && summaryIn(brief.file),
    needsAttestation: needsAttestation(named),
  };
  const proof = { ...checkAnswers(asked, answers), run: { command: run.command, commit: head } };
  return { adrId, rows: completionRows(named, proof), edits: completionEdits(named, proof) };
}

/** Takes an OBPI out of its ADR's audit for good. */
export async function withdrawalChange(
  project: Project,
  id: string,
  reason: string,
): Promise<LedgerChange> {
  const named = await findObpi(project, id);
  if (!hasContent(reason)) throw new UserError('Say why the OBPI is withdrawn.');
  return { adrId: named.adr.id, rows: withdrawalRows(named, reason.trim()), edits: [] };
}

/** A receipt that lacks its evidence, or that a REQ was deleted after, needs another. */
async function isProven({ project, obpi }: NamedObpi): Promise<boolean> {
  if (obpi.state !== 'complete') return false;
  return (await deletedRequirementsOf(project, [obpi])).length === 0;
}

async function headOf({ host }: Project): Promise<Commit> {
  try {
    return (await historyOf(host)).graph.head;
  } catch (cause) {
    throw new UserError(`A receipt names the commit that was tested, but ${messageOf(cause)}.`, {
      cause,
    });
  }
}
