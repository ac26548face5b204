import { unique } from '../../collections';
import type { Engine } from '../../findings/engine';
import { isUsed, runRules } from '../../findings/rule';
import { TRACE_RULES } from './rules';
import { tracingOf } from './tracing';

export const traceEngine: Engine = {
  name: 'trace',
  counts: [{ key: 'tests', noun: 'test file', isSpec: false }],
  rules: TRACE_RULES,
  async check(project, { skipsHistory }) {
    const config = project.config();
    const tracing = await tracingOf(
      project,
      !skipsHistory && isUsed('history', TRACE_RULES, config),
    );
    const paths = unique(tracing.tags.map(({ file }) => file.path));
    const { findings } = runRules(TRACE_RULES, tracing, config);
    return { checked: { tests: paths.length }, paths, findings, unreadable: tracing.unparsedTests };
  },
};
