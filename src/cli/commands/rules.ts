import { ExitCode } from '../../core/findings/exitCode';
import { describeDefaults, ruleEntryOf, ruleNamed } from '../../core/service/reference';
import { RULES } from '../../core/service/rules';
import { toJson } from '../../core/text/json';
import { formatTable } from '../../core/text/table';
import { joinParagraphs } from '../../core/text/wording';
import type { JsonFlag, Outcome } from '../context';

export function listRules({ json }: JsonFlag): Outcome {
  const entries = RULES.map(ruleEntryOf);
  const rows = entries.map(({ id, severity, summary }) => [id, severity, summary]);
  return {
    stdout: json ? toJson({ rules: entries }) : `${formatTable(rows)}\n`,
    exitCode: ExitCode.ok,
  };
}

export function runExplain(id: string, { json }: JsonFlag): Outcome {
  const entry = ruleEntryOf(ruleNamed(id));
  const text = joinParagraphs([
    [entry.id, entry.summary],
    [entry.advice],
    [
      describeDefaults(entry),
      `To change that, put "rules": { "${id}": "off" } or another severity in specwarden.json.`,
    ],
  ]);
  return { stdout: json ? toJson(entry) : text, exitCode: ExitCode.ok };
}
