import { ExitCode } from '../../core/findings/exitCode';
import { entryOf, factsOf, ruleNamed } from '../../core/service/reference';
import { RULES } from '../../core/service/rules';
import { toJson } from '../../core/text/json';
import { formatTable } from '../../core/text/table';
import { joinParagraphs } from '../../core/text/wording';
import type { JsonFlag, Outcome } from '../context';

export function runRules({ json }: JsonFlag): Outcome {
  const entries = RULES.map(entryOf);
  const rows = entries.map(({ id, severity, summary }) => [id, severity, summary]);
  return {
    stdout: json ? toJson({ rules: entries }) : `${formatTable(rows)}\n`,
    exitCode: ExitCode.ok,
  };
}

export function runExplain(id: string, { json }: JsonFlag): Outcome {
  const entry = entryOf(ruleNamed(id));
  const text = joinParagraphs([
    [entry.id, entry.summary],
    [entry.advice],
    [
      factsOf(entry),
      `To change that, put "rules": { "${id}": "off" } or another severity in specwarden.json.`,
    ],
  ]);
  return { stdout: json ? toJson(entry) : text, exitCode: ExitCode.ok };
}
