/** OpenSpec: living specs in `openspec/specs/`, and changes to them in `openspec/changes/`. */

import { plainText } from '../../markdown/plainText';
import { sectionsOf } from '../../markdown/sections';
import { lazy } from '../../memoize';
import { fileFacts } from '../../project/facts';
import { folderOf, relativePath } from '../../text/paths';
import { readAs } from '../prd/read';
import { namedRequirementsOf } from '../prd/requirements';
import { inScope, taskFormat, type Unscoped } from '../taskLists/format';
import type { Delta } from '../taskLists/model';
import { readTasks } from '../taskLists/tasks';

const OPERATIONS = ['added', 'modified', 'removed', 'renamed'] as const;

type Named = Unscoped & Pick<Delta, 'operation'>;

const tasksIn = fileFacts('OpenSpec tasks', (file) => readTasks(file));

/** The requirements of a living spec or a delta. The id of each is its title. */
export const namedRequirementsIn = fileFacts('OpenSpec requirements', (file): Named[] => {
  const groups = sectionsOf(file).filter(({ heading }) => heading.depth <= 2);
  return namedRequirementsOf(readAs('openspec', file)).map((requirement) => {
    const group = groups.findLast(({ heading }) => heading.start < requirement.start);
    return {
      id: requirement.name,
      text: plainText(requirement.statement?.text ?? requirement.name),
      location: file.locate(requirement),
      owesTest: !requirement.isWithdrawn,
      operation: OPERATIONS.find((each) => group?.title.toLowerCase().startsWith(`${each} `)),
    };
  });
});

export const openSpecFormat = taskFormat({
  name: 'openspec',
  layout:
    /^(?<feature>(?<above>(?:[^/]+\/){0,9})openspec\/(?:changes\/(?:archive\/)?|specs\/)(?<name>(?<=specs\/)(?:[^/]+\/){0,3}[^/]+(?=\/spec\.md$)|(?<!specs\/)[^/]+))\/(?:tasks|(?:specs\/(?:[^/]+\/){1,4})?spec)\.md$/,
  requirementsIn: namedRequirementsIn,
  read({ name, path, paths }, project) {
    const { host } = project;
    const documents = paths.flatMap((each) =>
      each.endsWith('/spec.md') ? (project.file(each) ?? []) : [],
    );
    const changes = path.lastIndexOf('openspec/changes/');
    if (changes < 0) {
      const requirements = lazy(() =>
        documents.flatMap((spec) => inScope(name, namedRequirementsIn(spec, host))),
      );
      return { kind: 'capability', documents, list: undefined, requirements };
    }

    const file = project.file(`${path}/tasks.md`);
    const deltas = lazy(() =>
      documents.flatMap((delta) => {
        const capability = relativePath(`${path}/specs`, folderOf(delta.path));
        const livingPath = `${path.slice(0, changes)}openspec/specs/${capability}/spec.md`;
        const requirements = inScope(name, namedRequirementsIn(delta, host));
        return requirements.map((each) => ({ ...each, capability, livingPath }));
      }),
    );
    return {
      kind: 'change',
      documents,
      list: file && { file, tasks: tasksIn(file, host) },
      requirements: lazy(() => deltas().filter(({ owesTest }) => owesTest)),
      change: { isArchived: folderOf(path).endsWith('/archive'), deltas },
    };
  },
});
