/** The JSON files that may come with a PRD. Other tools write them, so unknown keys are ignored. */

import * as z from 'zod';
import { memoize } from '../../memoize';
import { specKind } from '../../project/configSchema';
import type { Project } from '../../project/project';
import { readJson, type JsonDocument } from '../../text/json';
import { normalizePath } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';

const text = z.string().nullish();

const stateSchema = z.object({
  mode_kind: z.enum(['creation', 'update']).nullish(),
  spec_kind: specKind.nullish(),
  axes: z.array(z.string()).nullish(),
  output_path: text,
  existing_spec_path: text,
  changelog_path: text,
  structure_overrides: z.array(z.string()).nullish(),
  pending_published_id_deletions: z.array(z.object({ id: z.string(), successor: text })).nullish(),
});

const auditEntry = z.object({
  locator: z.string(),
  kind: z.enum([
    'add',
    'modify',
    'delete',
    'deprecate',
    'rename',
    'reorder',
    'mechanics',
    'format-normalise',
  ]),
  reason: z.enum([
    'correctness',
    'requested',
    'missing',
    'mechanics',
    'h1-format-migration',
    'v1-format-migration',
  ]),
  justification: text,
});

const editAuditSchema = z.object({ prior_spec_path: text, edits: z.array(auditEntry) });

const decisionsSchema = z.array(
  z.object({
    section: z.string(),
    status: z.string().regex(/^(?:mandatory|gated-(?:included|omitted))/, {
      error: 'expected mandatory, gated-included, gated-omitted or gated-omitted-by-spec-kind',
    }),
    rationale: text,
  }),
);

export type State = z.infer<typeof stateSchema>;
export type EditAudit = z.infer<typeof editAuditSchema>;
export type AuditEntry = z.infer<typeof auditEntry>;
export type SectionDecision = z.infer<typeof decisionsSchema>[number];

function reader<Value>(schema: z.ZodType<Value>): (file: SourceFile) => JsonDocument<Value> {
  return memoize((file: SourceFile) => readJson(file, schema));
}

export const readState = reader(stateSchema);
export const readEditAudit = reader(editAuditSchema);
export const readDecisions = reader(decisionsSchema);

/** `checkout.md` keeps its edit audit in `checkout.edit-audit.json`. */
export function sidecarPath(prd: string, kind: 'edit-audit' | 'section-decisions'): string {
  return `${prd.replace(/\.\w+$/, '')}.${kind}.json`;
}

const SESSIONS = '.spec-author/sessions';

/** The last drafting session that is about this PRD. Git ignores sessions, so `Project` lists none. */
export function findState(project: Project, prd: string): SourceFile | undefined {
  const sessions = project.host.files.list(SESSIONS).map(({ name }) => name);
  return sessions
    .sort()
    .flatMap((name) => project.file(`${SESSIONS}/${name}/state.json`) ?? [])
    .findLast((file, index, { length }) => {
      const { value, problems } = readState(file);
      const path = value?.output_path ?? value?.existing_spec_path;
      // If the latest session is too broken to name its PRD, use it, so that its errors are reported.
      return path ? normalizePath(path) === prd : index === length - 1 && problems.length > 0;
    });
}
