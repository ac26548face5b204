/** D10: is every changed sentence justified? */

import type { Prd } from '../../../specs/prd/prd';
import type { Role } from '../../../specs/prd/templates';
import { insert, insertParagraphs, replace, type TextEdit } from '../../../text/edit';
import { lineNumber, type Location, type Span } from '../../../text/position';
import { auditEdits, isJustified, type AuditedEdit } from '../changes/accounting';
import type { PastVersion } from '../changes/releases';
import { isCosmetic, isRestyling } from '../changes/style';
import type { CurrentAudit } from '../inputs/context';
import { isUpdate, needsPriorVersion } from './lifecycle';
import { isInAliasTable } from './naming';
import {
  BLOCKER,
  escalate,
  fixWith,
  MAJOR,
  quote,
  report,
  type PrdReport,
  type PrdRule,
} from './prdRule';

const UPPER_ROLES: readonly (Role | undefined)[] = [
  'information',
  'problem',
  'goals',
  'personas',
  'stakeholders',
  'solution',
];
const COSTS = { unaccounted: 0.2, stylistic: 0.3 };
const DRAFT_EDIT_AUDIT =
  'Draft Edit Audit (specwarden prd draft-audit, with the same --base or --prior)';
const UPPER_WEIGHT = 2;
const [TOO_MANY_STYLISTIC, TOO_MANY_UPPER] = [3, 2];

interface Fault {
  readonly kind: keyof typeof COSTS;
  /** Completes a sentence that begins with the edited text's name. */
  readonly issue: string;
  /** Where a justification is missing. Without one, the remedy is to revert the sentence. */
  readonly unjustifiedAt?: Location;
}

const missingAudit: PrdRule = {
  id: 'prd/missing-edit-audit',
  dimension: 'D10',
  severity: BLOCKER,
  summary: 'A declared update has no edit audit.',
  advice: `Run ${DRAFT_EDIT_AUDIT}, and give a reason for each edit.`,
  check: ({ prd, owesEditAudit, editAudit }) =>
    owesEditAudit && !editAudit
      ? [
          report(
            prd,
            prd.title,
            'This update has no edit audit.',
            `Run ${DRAFT_EDIT_AUDIT} and give each edit its reason, or pass --edit-audit.`,
            { cost: 1 },
          ),
        ]
      : [],
};

const unjustifiedEdit: PrdRule = {
  id: 'prd/unjustified-edit',
  dimension: 'D10',
  severity: MAJOR,
  summary:
    'A sentence changed for style, or without being accounted for. A blocker when it is a habit.',
  advice:
    'Revert the sentence, or give its reason in the edit audit. It is a blocker when it is a habit.',
  uses: ['history'],
  appliesTo: isUpdate,
  needs: (context) => (context.editAudit ? needsPriorVersion(context) : 'an edit audit'),
  check(context) {
    const { prd, prior, editAudit } = context;
    if (!prior || !editAudit) return [];
    const listedBefore = auditEdits(prior.prd, prd, editAudit.spent).filter(({ entry }) => entry);
    const faults = auditEdits(prior.prd, prd, editAudit.edits).flatMap((audited) => {
      const isUpper = UPPER_ROLES.includes(audited.edit.before.section?.entry?.role);
      const wasListed = listedBefore.some(({ edit }) => edit === audited.edit);
      const fault = findFault(prd, editAudit, audited, { isUpper, wasListed });
      return fault
        ? {
            isUpper,
            isStylistic: fault.kind === 'stylistic',
            report: reportFault(prd, prior, audited, fault, isUpper),
          }
        : [];
    });

    const exceededLimits = [
      {
        matching: faults.filter(({ isStylistic }) => isStylistic),
        limit: TOO_MANY_STYLISTIC,
        what: 'edits are only stylistic',
      },
      {
        matching: faults.filter(({ isUpper }) => isUpper),
        limit: TOO_MANY_UPPER,
        what: 'unrequested edits are in upper sections',
      },
    ].filter(({ matching, limit }) => matching.length >= limit);
    return faults.flatMap((fault) => {
      const exceeded = exceededLimits.find(({ matching }) => matching[0] === fault);
      return exceeded
        ? escalate([fault.report], BLOCKER, `${exceeded.matching.length} ${exceeded.what}.`)
        : fault.report;
    });
  },
};

function findFault(
  prd: Prd,
  audit: CurrentAudit,
  audited: AuditedEdit,
  { isUpper, wasListed }: { isUpper: boolean; wasListed: boolean },
): Fault | undefined {
  const { edit, entry, whole, isListedByContainer } = audited;
  const what = edit.kind === 'delete' || whole !== undefined ? 'was deleted' : 'changed';
  const unaccounted = (why: string): Fault => ({ kind: 'unaccounted', issue: `${what}${why}` });
  const stylistic = findStylisticFault(prd, audited);

  if (!entry) {
    const gap = wasListed
      ? 'lists it only for an earlier release'
      : isListedByContainer
        ? 'does not name the sentence'
        : 'does not list it';
    return stylistic ?? unaccounted(`, and the edit audit ${gap} (Draft Edit Audit adds an entry)`);
  }

  const isCalledMigration =
    entry.kind === 'format-normalise' || entry.reason.endsWith('-format-migration');
  if (isCalledMigration && isFieldMigration(edit)) return undefined;
  if (entry.reason === 'requested' && isJustified(entry)) return undefined;
  if (entry.reason !== 'requested') {
    if (stylistic) return stylistic;
    if (isCalledMigration) return unaccounted(', which is more than a format migration');
    if (isUpper) return unaccounted(' in an upper section without a request');
    if (isJustified(entry)) return undefined;
  }
  return {
    ...unaccounted(', and the edit audit gives no justification'),
    kind: stylistic?.kind ?? 'unaccounted',
    unjustifiedAt: audit.locate(entry),
  };
}

function findStylisticFault(prd: Prd, { edit, entry, whole }: AuditedEdit): Fault | undefined {
  const stylistic = (issue: string): Fault => ({ kind: 'stylistic', issue });
  if (edit.kind === 'reorder') return stylistic('was moved without a request');
  if (edit.kind !== 'modify' || whole !== undefined) return undefined;

  const [before, after] = [edit.before.content, edit.after.content];
  const { section, block } = edit.after;
  if (isCosmetic(before, after)) return stylistic('changed only in spacing, case or punctuation');
  if (!entry && prd.isEnglish() && isRestyling(before, after))
    return stylistic('changed only in style');
  return block === section?.heading && !isInAliasTable(prd, section)
    ? stylistic('was renamed without a request or an alias')
    : undefined;
}

/** The one edit that needs no justification: a metadata field in new markup, with the same words. */
function isFieldMigration({ kind, before, after }: AuditedEdit['edit']): boolean {
  return (
    kind === 'modify' &&
    before.section?.entry?.role === 'information' &&
    isCosmetic(before.content, after.content)
  );
}

function reportFault(
  prd: Prd,
  prior: PastVersion,
  { edit, whole }: AuditedEdit,
  fault: Fault,
  isUpper: boolean,
): PrdReport {
  const span: Span = edit.after ?? edit.follows ?? prd.title;
  const line = prior.prd.file.lineAt(edit.before.start).index + 1;
  const subject =
    whole ?? (edit.kind === 'delete' ? quote(prior.prd, edit.before) : 'This sentence');
  const message = `${subject} ${fault.issue}.`;
  const cost = COSTS[fault.kind] * (isUpper ? UPPER_WEIGHT : 1);
  const { unjustifiedAt: location } = fault;
  if (location) {
    const remedy = `Say why, in the justification at ${location.path}:${lineNumber(location)}.`;
    const related = [{ location, message: 'Its entry in the edit audit' }];
    return report(prd, span, message, remedy, { cost, related });
  }

  const revert = whole === undefined ? revertEdit(prd, prior.prd, edit) : undefined;
  return report(
    prd,
    span,
    message,
    `revert the sentence to the prior wording at ${prior.name}:${line}`,
    { cost, ...(revert && fixWith('Revert the sentence', revert)) },
  );
}

function revertEdit(
  { file, blocks }: Prd,
  prior: Prd,
  edit: AuditedEdit['edit'],
): TextEdit | undefined {
  const { before } = edit;
  if (edit.kind !== 'delete')
    return edit.kind === 'modify' ? replace(file, edit.after, before.text) : undefined;
  const { follows } = edit;
  if (!follows) return undefined;
  if (before.index > 1) return insert(file, follows.end, ` ${before.text}`);

  const next = blocks.find(({ start }) => start > follows.end);
  if (!before.isOnlySentence) return next && insert(file, next.start, `${before.text} `);
  const lines = prior.file.slice({ start: prior.file.lineAt(before.start).start, end: before.end });
  const joinsList = before.block.kind === follows.block.kind && before.block.kind !== 'paragraph';
  return joinsList
    ? insert(file, follows.block.end, `\n${lines}`)
    : insertParagraphs(file, next?.start, lines);
}

export const minimalismRules = [missingAudit, unjustifiedEdit];
