import type { SourceFile } from '../../text/sourceFile';
import type { TestCase } from '../model';
import { SOUND_SUMMARY, type Summary } from './summary';
import { MARKED_AS_SKIPPED } from './verdict';

const SKIP_TAG = /(?<!\S)@(?:skip|skipped|ignore|disabled)(?!\S)/;

/** A Gherkin scenario is judged by its steps alone. Their definitions are not followed. */
export function summarizeScenario(
  file: SourceFile,
  { kind, span, nameSpan, body }: TestCase,
): { summary?: Summary; skip?: string } {
  if (SKIP_TAG.test(file.slice({ start: span.start, end: nameSpan.start })))
    return { skip: MARKED_AS_SKIPPED };
  if (kind !== 'test') return {};
  const steps = file.slice(body);
  if (steps.trim() === '') return { summary: { checks: ['empty'], uses: [] } };
  const hasNoOutcome = /^[ \t]*(?:Given|When)\s/m.test(steps) && !/^[ \t]*Then\s/m.test(steps);
  return { summary: hasNoOutcome ? { checks: ['no-throw'], uses: [] } : SOUND_SUMMARY };
}
