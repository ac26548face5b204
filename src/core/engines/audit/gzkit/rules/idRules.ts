/** Whether the ids that records use exist, are unique and form no cycle. */

import { concat, groupBy, uniqueBy } from '../../../../collections';
import { didYouMean } from '../../../../findings/didYouMean';
import { reportAt, type Report } from '../../../../findings/rule';
import { blankComments } from '../../../../markdown/plainText';
import { readable } from '../../../../markdown/readable';
import { reusingFilter, reusingMap } from '../../../../memoize';
import type { Project } from '../../../../project/project';
import { catalogOf } from '../../../../specs/gzkit';
import { dependencyKeys } from '../../../../specs/gzkit/catalog';
import { idsUnder } from '../../../../specs/gzkit/documents/mentions';
import { headingOf } from '../../../../specs/gzkit/header';
import { shortId, versionOf, type GzkitId } from '../../../../specs/gzkit/ids';
import type { GzkitRecord } from '../../../../specs/gzkit/record';
import type { SourceFile } from '../../../../text/sourceFile';
import { mentionsOf } from '../neighbours';
import type { ProjectAudit } from '../projectAudit';
import type { AuditRule } from './auditRule';

const LINKING_KEYS = ['parent', 'parent_adr', 'dependencies', 'supersedes', 'superseded_by'];
/** An id on a line with one of these words is an example, a plan, a former id or another project's. */
const ELSEWHERE =
  /\b(?:e\.g|examples?|such as|like|future|planned|proposed|later|next|would|will be|former(?:ly)?|renamed|renumbered|was|previously|legacy|retired|withdrawn|removed|fixtures?|upstream|given)\b|→|->/i;

const CITING =
  /(?:^(?:[\s>+-]{0,40}[>+-])?|:|\b(?:see|also|per|on|by|to|of|in|from|under|with|and|needs|requires|extends|follows|supersedes))[\s*_[]*$/i;

/** Whether prose cites the id as one that exists in this project now. */
function isCited(project: Project, file: SourceFile, { kind, id, start }: GzkitId): boolean {
  const line = readable(file).lineNear(start);
  const words = blankComments(line.text);
  if (ELSEWHERE.test(words)) return false;
  const isOwnFamily =
    kind !== 'ADR' && catalogOf(project).adrsNamed(`ADR-${versionOf(id)}`).length > 0;
  return isOwnFamily || CITING.test(words.slice(0, start - line.start));
}

export const danglingId: AuditRule = {
  id: 'id/dangling',
  severity: 'warning',
  summary: 'An ADR or a brief names an ADR, OBPI or REQ that does not exist.',
  advice:
    'Correct the id, or put it in a code span if it is only an example. An ADR that is named in prose gets only a note.',
  check(audit) {
    const keys = [...LINKING_KEYS, ...dependencyKeys(audit.project)];
    return concat(
      mapDangling(audit.knownIds, audit.records, (record) => danglingIn(audit, record, keys)),
    );
  },
};

const mapDangling = reusingMap<GzkitRecord, Report[]>();

function danglingIn(
  { project, knownIds }: ProjectAudit,
  record: GzkitRecord,
  keys: readonly string[],
): Report[] {
  const { file } = record;
  const mentions = mentionsOf(project, record);
  const declared = idsUnder(mentions, keys).filter((mention) => !knownIds.has(mention));
  const cited = mentions.inProse.filter(
    (mention) => !knownIds.has(mention) && isCited(project, file, mention),
  );
  return uniqueBy([...declared, ...cited], ({ id }) => id).map((mention) => {
    const { hint, fix } = didYouMean(file, mention, knownIds.all());
    // Prose may speak of ideas and of other projects' ADRs, so there a guess is only a note.
    const isGuess = !declared.includes(mention) && mention.kind === 'ADR';
    return reportAt(file, mention, `There is no ${mention.id} in this project.${hint}`, {
      fix,
      ...(isGuess && { severity: 'info' }),
    });
  });
}

export const duplicateId: AuditRule = {
  id: 'id/duplicate',
  severity: 'warning',
  summary: 'Two ADRs, or two REQs, have one id.',
  advice: 'Give the later one an id of its own, and move its references with it.',
  check({ project, obpis, knownIds }) {
    if (!knownIds.hasRepeats) return [];
    const live = obpis.filter(({ state }) => state !== 'withdrawn' && state !== 'duplicate');
    const definitions = [
      ...catalogOf(project).adrs.map(({ id, kind, file }) => ({
        id: kind === 'pool' ? file.path : shortId(id),
        location: headingOf(file).location,
      })),
      ...concat(live.map(({ body }) => (body ? [...body.requirements, ...body.repeats] : []))),
    ];
    return [...groupBy(definitions, ({ id }) => id).values()].flatMap(([first, ...rest]) =>
      rest.map(({ id, location }) => ({
        location,
        message: `${id} is already defined${first?.location.path === location.path ? ' above' : ` in ${first?.location.path}`}. Give this one an id of its own.`,
        related: first && [{ location: first.location, message: 'The first definition' }],
      })),
    );
  },
};

const filterWaiting = reusingFilter<GzkitRecord>();

export const dependencyCycle: AuditRule = {
  id: 'id/dependency-cycle',
  severity: 'warning',
  summary: 'Records depend on one another in a circle, so none can be done first.',
  advice: 'Take out the weakest dependency, or move what both need into a record of its own.',
  *check(audit) {
    const { project } = audit;
    const keys = dependencyKeys(project);
    const awaitedBy = (record: GzkitRecord): GzkitId[] =>
      idsUnder(mentionsOf(project, record), keys);
    const waiting = filterWaiting(
      project.config().settings,
      audit.records,
      (record) => awaitedBy(record).length > 0,
    );
    const edges = new Map(
      waiting.map((record) => [
        record,
        awaitedBy(record).flatMap((mention) => {
          const to =
            mention.kind === 'ADR'
              ? catalogOf(project).adrNamed(mention.id)
              : audit.obpiNamed(mention.id)?.brief;
          return to ? { to, mention } : [];
        }),
      ]),
    );
    for (const [record, own] of edges)
      for (const { to, mention } of own) {
        // The shortest way back, if there is one.
        const ways = new Map([[to, [record, to]]]);
        for (const [at, way] of ways)
          for (const next of edges.get(at) ?? [])
            if (!ways.has(next.to)) ways.set(next.to, [...way, next.to]);
        const circle = ways.get(record)?.map(({ id }) => shortId(id));
        if (circle)
          yield reportAt(
            record.file,
            mention,
            `These depend on one another in a circle: ${circle.join(' → ')}. Take one dependency out.`,
          );
      }
  },
};
