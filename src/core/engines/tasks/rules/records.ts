/** The rules that check a feature's records against each other. */

import { uniqueBy } from '../../../collections';
import type { Report, RuleInfo } from '../../../findings/rule';
import type { History } from '../../../history/history';
import { memoize } from '../../../memoize';
import type { Project } from '../../../project/project';
import { featuresOf } from '../../../specs/formats';
import { requirementsCited } from '../../../specs/taskLists/citations';
import type { Delta, Feature, Task, TaskCitation } from '../../../specs/taskLists/model';
import { formatLocation } from '../../../text/position';
import { historyIfAny } from '../weigh/subject';

export interface RecordRule extends RuleInfo {
  check(feature: Feature, project: Project): Report[] | Promise<Report[]>;
}

const REQUIREMENT_HEADING = /^#{2,4} ?Requirement ?[:：].*/gim;

/** Citations of an id that the feature lacks, although others of that kind were read. */
export function unknownCitations(feature: Feature, task: Task): TaskCitation[] {
  const seriesOf = (id: string): string => /^\D*/.exec(id)?.[0] ?? '';
  const unknown = task.citations.filter(({ id }) => {
    if (requirementsCited(feature, id).length > 0) return false;
    const isSeriesRead = feature.requirements().some((each) => seriesOf(each.id) === seriesOf(id));
    // A document may define it in a form that was not read. A story always has its own citation.
    const isWritten = !feature.story && feature.documents.some(({ text }) => text.includes(id));
    return isSeriesRead && !isWritten;
  });
  return uniqueBy(unknown, ({ id }) => id);
}

const unknownRequirement: RecordRule = {
  id: 'tasks/unknown-requirement',
  severity: 'warning',
  summary: 'A task cites a requirement that its feature does not have.',
  advice: 'Correct the citation, or add the requirement to the feature.',
  check: (feature) =>
    (feature.list?.tasks ?? [])
      .flatMap((task) => unknownCitations(feature, task))
      .map(({ id, location }) => ({
        location,
        message: `The task cites "${id}", but ${feature.name} has no such requirement.`,
      })),
};

export const statusMismatch: RecordRule = {
  id: 'tasks/status-mismatch',
  severity: 'warning',
  summary: 'A BMAD story and the sprint status file disagree about whether the story is done.',
  advice: 'Correct whichever of the two is out of date.',
  check({ story }) {
    const { status, sprintStatuses = [] } = story ?? {};
    const [other] = sprintStatuses;
    if (!status || !other || sprintStatuses.some(({ isDone }) => isDone === status.isDone))
      return [];
    return [
      {
        location: status.location,
        message: `The story's status is "${status.value}", but ${formatLocation(other.location)} says "${other.value}".`,
        related: [{ location: other.location, message: 'The sprint status.' }],
      },
    ];
  },
};

export const unmergedDelta: RecordRule = {
  id: 'tasks/unmerged-delta',
  severity: 'warning',
  summary: 'A requirement of an archived OpenSpec change never reached a living spec.',
  advice:
    'Add the requirement to the living spec. If the change was archived with --skip-specs on purpose, suppress this rule for the file.',
  uses: ['history'],
  async check({ change }, project) {
    const absent = (change?.isArchived ? change.deltas() : [])
      .filter(({ operation }) => operation === 'added' || operation === 'modified')
      .filter(({ id }) => !livingTitlesOf(project).has(titleKey(id)));
    // A later change may have removed or renamed it, so only history can tell.
    const history = absent.length > 0 ? await historyIfAny(project.host) : undefined;
    if (!history) return [];
    const former = await formerTitlesOf(project)(history);
    return absent
      .filter(
        ({ id }) => !former.has(titleKey(id)) && !withdrawnTitlesOf(project).has(titleKey(id)),
      )
      .map(reportUnmerged);
  },
};

export const RECORD_RULES: readonly RecordRule[] = [
  unknownRequirement,
  statusMismatch,
  unmergedDelta,
];

function reportUnmerged({ id, location, livingPath }: Delta): Report {
  return {
    location,
    message: `The change is archived, but "${id}" never reached ${livingPath} or any other living spec.`,
  };
}

const livingTitlesOf = memoize((project: Project) => {
  const capabilities = featuresOf(project).filter(({ kind }) => kind === 'capability');
  return new Set(capabilities.flatMap((each) => each.requirements()).map(({ id }) => titleKey(id)));
});

/** A squashed history does not show a requirement that one change added and the next removed. */
const withdrawnTitlesOf = memoize((project: Project) => {
  const deltas = featuresOf(project).flatMap(({ change }) =>
    change?.isArchived ? change.deltas() : [],
  );
  return new Set(deltas.filter(({ owesTest }) => !owesTest).map(({ id }) => titleKey(id)));
});

const formerTitlesOf = memoize(({ host }: Project) =>
  memoize(async (history: History) => {
    const changes = await history.changesMatching(':(glob)**/openspec/specs/**/*.md');
    const repository = await host.repository();
    const titles = await Promise.all(
      uniqueBy(changes, ({ blob }) => blob).map(async ({ blob }) =>
        blob === undefined
          ? []
          : host.cache.remember(['requirement titles', blob], async () =>
              ((await repository.readBlob(blob)).match(REQUIREMENT_HEADING) ?? []).map((line) =>
                titleKey(line.replace(/^[^:：]*/, '')),
              ),
            ),
      ),
    );
    return new Set(titles.flat());
  }),
);

function titleKey(title: string): string {
  return title.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}
