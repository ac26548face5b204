import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { DiagnosticSeverity, type Connection, type Diagnostic } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import type { CheckResult } from '../../core/check/check';
import { lineOfEntry } from '../../core/check/reference';
import { groupBy } from '../../core/collections';
import type { Finding, Severity } from '../../core/findings/finding';
import type { Session } from '../session';

/** The build puts it beside the server, so that a rule's entry opens with no network. */
const REFERENCE = URI.file(join(__dirname, 'rules.md')).toString();

const SEVERITIES: Readonly<Record<Severity, DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** Tells the editor of the files whose findings have changed, and of no others. */
export class Diagnostics {
  readonly #connection: Connection;
  #published = new Map<string, readonly Finding[]>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async publish(results: readonly { session: Session; result: CheckResult }[]): Promise<void> {
    const previous = this.#published;
    const updates = new Map([...previous.keys()].map((uri): [string, Diagnostic[]] => [uri, []]));
    this.#published = new Map();
    for (const { session, result } of results) {
      for (const [path, findings] of groupBy(result.findings, ({ location }) => location.path)) {
        const uri = session.uriOf(path);
        this.#published.set(uri, findings);
        if (isDeepStrictEqual(previous.get(uri), findings)) updates.delete(uri);
        else
          updates.set(
            uri,
            findings.map((finding) => toDiagnostic(session, finding)),
          );
      }
    }
    await Promise.all(
      [...updates].map(([uri, diagnostics]) =>
        this.#connection.sendDiagnostics({ uri, diagnostics }),
      ),
    );
  }
}

export function toDiagnostic(session: Session, finding: Finding): Diagnostic {
  return {
    source: 'specwarden',
    code: finding.rule,
    codeDescription: { href: `${REFERENCE}#L${lineOfEntry().get(finding.rule) ?? 1}` },
    severity: SEVERITIES[finding.severity],
    range: finding.location.range,
    message: finding.message,
    relatedInformation: finding.related?.map(({ location, message }) => ({
      location: session.locate(location),
      message,
    })),
  };
}
