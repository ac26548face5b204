import { DiagnosticSeverity, type Diagnostic } from 'vscode-languageserver';
import type { Finding, Severity } from '../../core/findings/finding';
import type { Session } from '../session';

const SEVERITIES: Readonly<Record<Severity, DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

export function toDiagnostic(session: Session, finding: Finding): Diagnostic {
  return {
    source: 'specwarden',
    code: finding.rule,
    severity: SEVERITIES[finding.severity],
    range: finding.location.range,
    message: finding.message,
    relatedInformation: finding.related?.map(({ location, message }) => ({
      location: session.locate(location),
      message,
    })),
  };
}
