import { ADR_CASES } from './adr';
import { AUDIT_CASES } from './audit';
import { ID_CASES } from './id';
import { PRD_CASES } from './prd';
import { PRD_READING_CASES } from './prdReading';
import { PRD_UPDATE_CASES } from './prdUpdates';
import { PRD_CONTENT_CASES } from './prdContent';
import { PROJECT_CASES } from './project';
import { TASK_CASES } from './tasks';
import { TRACE_CASES } from './trace';
import { TRIAGE_CASES } from './triage';
import { VERIFY_CASES } from './verify';

export const CASES = {
  ...AUDIT_CASES,
  ...ID_CASES,
  ...ADR_CASES,
  ...PRD_CASES,
  ...PRD_CONTENT_CASES,
  ...PRD_READING_CASES,
  ...PRD_UPDATE_CASES,
  ...TRIAGE_CASES,
  ...TRACE_CASES,
  ...TASK_CASES,
  ...VERIFY_CASES,
  ...PROJECT_CASES,
};
