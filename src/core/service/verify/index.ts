export { VERIFY_FORMATS, type FormatOptions, type VerifyFormat } from './formats';
export { buildVerifyReport, verifyReportSchema, type VerifyReport } from './report';
export { isUrgent, sectionsOf, type Row, type Section } from './sections';
export { exitCodeOf, summaryOf, verdictOf, type Verdict } from './verdict';
export { verifyChange, type Verification, type VerifyOptions } from './verification';
