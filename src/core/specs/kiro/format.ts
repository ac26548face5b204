/** Kiro and cc-sdd: `.kiro/specs/name/` holds `requirements.md` and `tasks.md`. */

import { findAll, subPassage, type Passage } from '../../markdown/prose';
import { lazy } from '../../memoize';
import { fileFacts } from '../../project/facts';
import { numbersIn } from '../taskLists/citations';
import { inScope, taskFormat } from '../taskLists/format';
import { readTasks, type CitedId } from '../taskLists/tasks';
import { readCriteria } from './criteria';

const LABEL = String.raw`(?:Requirements?|Requisitos?|Exigences?|Anforderungen|Требования|要件|要求|需求|요구사항)`;
/** The numbers after `_Requirements:` or `Validates: Requirements`, up to the first other word. */
const CITATION = new RegExp(
  String.raw`(?:(?<!\p{L})${LABEL}[*_]{0,2} ?[:：]|Validates:[*_ ]{0,4}${LABEL})[*_ ]{0,4}(\d[\d.,、，;–~ -]{0,400})(?<=\d)(?![\p{L}\d%]|\.\d)`,
  'giu',
);

const tasksIn = fileFacts('Kiro tasks', (file) => readTasks(file, { citationsIn }));
const criteriaIn = fileFacts('Kiro criteria', readCriteria);

export const kiroFormat = taskFormat({
  name: 'kiro',
  layout:
    /^(?<feature>(?<above>(?:[^/]+\/){0,9})\.kiro\/specs\/(?:[^/]+\/){0,3}(?<name>[^/]+))\/(?:requirements|tasks)\.md$/,
  requirementsIn: criteriaIn,
  read({ name, path }, project) {
    const spec = project.file(`${path}/requirements.md`);
    const file = project.file(`${path}/tasks.md`);
    return {
      kind: 'feature',
      documents: spec ? [spec] : [],
      list: file && { file, tasks: tasksIn(file, project.host) },
      requirements: lazy(() => inScope(name, spec ? criteriaIn(spec, project.host) : [])),
    };
  },
});

function citationsIn(passage: Passage): CitedId[] {
  return findAll(passage, CITATION).flatMap(({ end, match: [, list = ''] }) =>
    numbersIn(subPassage(passage, { start: end - list.length, end })),
  );
}
