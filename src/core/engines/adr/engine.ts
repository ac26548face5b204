import type { Engine, EngineResult } from '../../findings/engine';
import { runRules } from '../../findings/rule';
import { memoize } from '../../memoize';
import type { Project } from '../../project/project';
import { plainAdrsOf } from '../../specs/plainAdr';
import { chosenOption } from './rules/chosenOption';
import { headerRules } from './rules/header';
import { placeholder } from './rules/placeholder';
import { sectionRules } from './rules/sections';
import { seriesRules } from './rules/series';

const rules = [...headerRules, ...sectionRules, placeholder, chosenOption, ...seriesRules];

const resultOf = memoize((project: Project): EngineResult => {
  const adrs = plainAdrsOf(project);
  return {
    checked: { adr: adrs.length },
    paths: adrs.map(({ file }) => file.path),
    findings: adrs.flatMap(
      (adr) => runRules(rules, { project, adrs, adr }, project.config()).findings,
    ),
    unreadable: project.unreadable(),
  };
});

export const adrEngine: Engine = {
  name: 'adr',
  counts: [{ key: 'adr', noun: 'ADR', isSpec: true }],
  rules,
  check: (project) => Promise.resolve(resultOf(project.part('plain ADRs'))),
};
