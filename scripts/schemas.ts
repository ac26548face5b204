import * as z from 'zod';
import { auditReportSchema } from '../src/core/engines/audit/gzkit/output/report';
import { thresholdsSchema } from '../src/core/engines/audit/thresholds';
import { dossierReportSchema } from '../src/core/engines/dossier/output/report';
import { scoreReportSchema } from '../src/core/engines/prd/output/report';
import { rankEntrySchema } from '../src/core/engines/ranking/models';
import { triageReportSchema } from '../src/core/engines/triage/output/report';
import { baselineSchema } from '../src/core/findings/baseline';
import { modelReviewsSchema } from '../src/core/findings/modelReviews';
import { configSchema, ruleLevel } from '../src/core/project/configSchema';
import { checkReportSchema } from '../src/core/service/report';
import { taskReportSchema } from '../src/core/service/taskReport';
import { testListSchema } from '../src/core/service/testList';
import { RULES } from '../src/core/service/rules';
import { verifyReportSchema } from '../src/core/service/verify';
import { templateSchema } from '../src/core/specs/prd/templates';

/** The same model with the rules spelt out, so that an editor can complete their ids. */
const documentedConfig = configSchema.extend({
  rules: z
    .strictObject(
      Object.fromEntries(RULES.map(({ id, summary }) => [id, ruleLevel.describe(summary)])),
    )
    .partial()
    .optional(),
});

const MODELS: Readonly<Record<string, z.ZodType>> = {
  'audit_report.json': auditReportSchema,
  'audit_thresholds.json': thresholdsSchema,
  'baseline.json': baselineSchema,
  'model_reviews.json': modelReviewsSchema,
  'check_report.json': checkReportSchema,
  'dossier.json': dossierReportSchema,
  'foundation_triage_rank_input.json': rankEntrySchema,
  'prd_score.json': scoreReportSchema,
  'prd_template.json': templateSchema,
  'specwarden_config.json': documentedConfig,
  'task_report.json': taskReportSchema,
  'test_list.json': testListSchema,
  'triage_review.json': triageReportSchema,
  'verify_report.json': verifyReportSchema,
};

/** What each file in `schemas` must hold, by name. */
export function emitSchemas(): Map<string, string> {
  return new Map(
    Object.entries(MODELS).map(([name, model]) => [
      name,
      `${JSON.stringify(z.toJSONSchema(model, { target: 'draft-7', io: 'input' }), null, 2)}\n`,
    ]),
  );
}
