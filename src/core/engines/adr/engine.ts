import type { Engine } from '../../findings/engine';
import { runRules } from '../../findings/rule';
import { memoize } from '../../memoize';
import type { Project } from '../../project/project';
import { plainAdrsOf } from '../../specs/plainAdr/discover';
import { headerRules } from './rules/header';
import { sectionRules } from './rules/sections';
import { seriesRules } from './rules/series';

const rules = [...headerRules, ...sectionRules, ...seriesRules];

const findingsOf = memoize((project: Project) => {
  const adrs = plainAdrsOf(project);
  return adrs.flatMap((adr) => runRules(rules, { project, adrs, adr }, project.config()).findings);
});

export const adrEngine: Engine = {
  name: 'adr',
  counts: [{ key: 'adr', noun: 'ADR', isSpec: true }],
  rules,
  check: (project) =>
    Promise.resolve({
      checked: { adr: plainAdrsOf(project).length },
      findings: findingsOf(project.part('ADR rules')),
    }),
};
