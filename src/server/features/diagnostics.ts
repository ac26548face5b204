import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { DiagnosticSeverity, type Connection, type Diagnostic } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { groupBy } from '../../core/collections';
import type { Finding, Severity } from '../../core/findings/finding';
import type { CheckResult } from '../../core/service/check';
import { referenceLines } from '../../core/service/reference';
import { ruleOf } from '../../core/service/rules';
import type { Session } from '../session';

/** The build puts the rule reference beside the server, so that it opens offline. */
const REFERENCE = URI.file(join(__dirname, 'rules.md')).toString();

const SEVERITIES: Readonly<Record<Severity, DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** Publishes diagnostics only for the files whose findings have changed. */
export class Diagnostics {
  readonly #connection: Connection;
  #published = new Map<Session, readonly Finding[]>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async publish(
    results: readonly { session: Session; result: Pick<CheckResult, 'findings'> }[],
  ): Promise<void> {
    const previous = this.#published;
    this.#published = new Map(results.map(({ session, result }) => [session, result.findings]));
    const updates = new Map<string, Diagnostic[]>();
    // Closed projects come first, so that a project that takes over a file overwrites them.
    const gone = [...previous.keys()].filter((session) => !this.#published.has(session));
    for (const session of [...gone, ...this.#published.keys()])
      for (const [path, findings] of changedFiles(
        previous.get(session) ?? [],
        this.#published.get(session) ?? [],
      ))
        updates.set(
          session.uriOf(path),
          findings.map((finding) => toDiagnostic(session, finding)),
        );
    await Promise.all(
      [...updates].map(([uri, diagnostics]) =>
        this.#connection.sendDiagnostics({ uri, diagnostics }),
      ),
    );
  }
}

function changedFiles(
  before: readonly Finding[],
  after: readonly Finding[],
): [path: string, findings: Finding[]][] {
  // After an edit most findings are the same objects, so compare by identity first.
  const changed = new Set(before);
  for (const finding of after) if (!changed.delete(finding)) changed.add(finding);

  const pathOf = ({ location }: Finding): string => location.path;
  const paths = new Set([...changed].map(pathOf));
  const byPath = (list: readonly Finding[]): Map<string, Finding[]> =>
    groupBy(
      list.filter((finding) => paths.has(pathOf(finding))),
      pathOf,
    );
  const [old, current] = [byPath(before), byPath(after)];
  return [...paths]
    .filter((path) => !isDeepStrictEqual(old.get(path), current.get(path)))
    .map((path) => [path, current.get(path) ?? []]);
}

function severityOf(finding: Finding): DiagnosticSeverity {
  const isHint = finding.severity === 'info' && ruleOf(finding)?.isHint === true;
  return isHint ? DiagnosticSeverity.Hint : SEVERITIES[finding.severity];
}

export function toDiagnostic(session: Session, finding: Finding): Diagnostic {
  return {
    source: 'specwarden',
    code: finding.rule,
    codeDescription: { href: `${REFERENCE}#L${referenceLines().get(finding.rule) ?? 1}` },
    severity: severityOf(finding),
    range: finding.location.range,
    message: finding.message,
    relatedInformation: finding.related?.map(({ location, message }) => ({
      location: session.locate(location),
      message,
    })),
  };
}
