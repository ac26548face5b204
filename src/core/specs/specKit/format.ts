/** Spec Kit: `specs/001-name/` holds `spec.md` and `tasks.md`. */

import { findAll, type Passage } from '../../markdown/prose';
import { sectionsOf } from '../../markdown/sections';
import { lazy } from '../../memoize';
import { fileFacts } from '../../project/facts';
import { wordingOf } from '../prd/prd';
import { readAs } from '../prd/read';
import { inScope, taskFormat, type Unscoped } from '../taskLists/format';
import { readTasks, type CitedId } from '../taskLists/tasks';

const CITED_ID = /(?<![\w/-])(?:(?:N?FR|SC)-\d{1,4}[a-z]?|US\d{1,3})(?![\w-])/g;
const USER_STORY = /^User Story (\d+)\W*(.*)/i;

const tasksIn = fileFacts('Spec Kit tasks', (file) => readTasks(file, { citationsIn }));

const requirementsIn = fileFacts('Spec Kit requirements', (file): Unscoped[] => {
  const prd = readAs('spec-kit', file);
  const stories = sectionsOf(file).flatMap(({ title, heading }) => {
    const [, number, text = ''] = USER_STORY.exec(title) ?? [];
    return number
      ? { id: `US${number}`, text, location: file.locate(heading), owesTest: true }
      : [];
  });
  const items = [...prd.live('FR'), ...prd.live('NFR'), ...prd.live('SC')].map((item) => ({
    id: item.id,
    text: wordingOf(item),
    location: file.locate(item),
    owesTest: item.kind !== 'SC',
  }));
  return [...stories, ...items];
});

export const specKitFormat = taskFormat({
  name: 'spec-kit',
  layout:
    /^(?<feature>(?<above>(?:[^/]+\/){0,9})(?<!(?:\.kiro|openspec)\/)(?<!openspec\/changes\/.{1,200})specs\/(?<name>[^/]+))\/(?:spec|plan|tasks)\.md$/,
  requirementsIn,
  read({ name, path, paths }, project) {
    const has = (fileName: string): boolean => paths.includes(`${path}/${fileName}`);
    // Many projects have a `specs` folder. Spec Kit numbers its features, and plans each one.
    if (!/\/\d{3,}-[^/]*$/.test(path) && !(has('plan.md') && has('tasks.md'))) return undefined;
    const [spec, file] = ['spec.md', 'tasks.md'].map((each) => project.file(`${path}/${each}`));
    return {
      kind: 'feature',
      documents: spec ? [spec] : [],
      list: file && { file, tasks: tasksIn(file, project.host) },
      requirements: lazy(() => inScope(name, spec ? requirementsIn(spec, project.host) : [])),
    };
  },
});

function citationsIn(passage: Passage): CitedId[] {
  return findAll(passage, CITED_ID).map(({ start, end, match }) => ({ start, end, id: match[0] }));
}
