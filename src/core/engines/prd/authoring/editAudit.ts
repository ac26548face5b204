import type { NewFile } from '../../../findings/finding';
import { UserError } from '../../../project/userError';
import { readEditAudit, sidecarPath, type AuditEntry } from '../../../specs/prd/sideInputs';
import { toJson } from '../../../text/json';
import { auditEdits } from '../changes/accounting';
import { itemChanges, outermost } from '../changes/itemChanges';
import { locatorOf } from '../changes/locators';
import type { PrdContext } from '../inputs/context';

/**
 * The edit audit, with an entry for every edit that it does not list yet. Existing entries are kept,
 * except those of an earlier release. Justifications are left empty: only the writer knows them,
 * and an empty one is a finding.
 */
export function draftEditAudit(context: PrdContext): NewFile {
  const { project, prd, prior, historyObstacle, editAudit } = context;
  if (!prior)
    throw new UserError(
      `There is no earlier version to compare with${historyObstacle ? `: ${historyObstacle}` : ''}.`,
    );
  const path = sidecarPath(prd.file.path, 'edit-audit');
  const existing = project.file(path);
  const { value: audit, problems = [] } = existing ? readEditAudit(existing) : {};
  UserError.throwIfAny(problems);

  const current = editAudit?.edits ?? [];
  const entry = (locator: string, kind: AuditEntry['kind']): AuditEntry => ({
    locator,
    kind,
    reason: 'requested',
    justification: '',
  });
  const edits = auditEdits(prior.prd, prd, current)
    .filter((audited) => !audited.entry)
    .map(({ edit, whole }) =>
      entry(
        whole ?? locatorOf(edit.after ?? edit.before),
        whole !== undefined && edit.kind === 'modify' ? 'deprecate' : edit.kind,
      ),
    );
  const { added } = itemChanges(prior.prd, prd);
  const additions = outermost(prd, added)
    .map(({ id }) => entry(`${id} (new)`, 'add'))
    .filter(({ locator }) => !current.some((each) => each.locator === locator));

  // The entries are taken as saved, because other tools may have added keys to them.
  const saved = existing
    ? (JSON.parse(existing.text) as { edits: unknown[] })
    : { prior_spec_path: prior.name, edits: [] };
  const kept = saved.edits.filter((_, index) =>
    current.some((each) => each === audit?.edits[index]),
  );
  return {
    path,
    text: toJson({
      ...saved,
      prior_spec_path: prior.name,
      edits: [...kept, ...edits, ...additions],
    }),
  };
}
