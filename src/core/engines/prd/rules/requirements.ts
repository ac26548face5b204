/** D4: can each requirement be read, and told from the others? */

import { groupBy } from '../../../collections';
import { blankComments, plainText } from '../../../markdown/plainText';
import { findAll, subPassage, wholeOf } from '../../../markdown/prose';
import { readable } from '../../../markdown/readable';
import { isRequirement, OWN_ID, parseId, PRD_ID, type PrdId } from '../../../specs/prd/ids';
import type { Item } from '../../../specs/prd/items';
import { nameKey } from '../../../specs/prd/outline';
import type { Prd } from '../../../specs/prd/prd';
import { regionAt, statesRequirements } from '../../../specs/prd/regions';
import { namedRequirementsOf, requirementsOf } from '../../../specs/prd/requirements';
import type { Span } from '../../../text/position';
import { count } from '../../../text/wording';
import { MAJOR, MINOR, report, type PrdReport, type TextRule } from './prdRule';
import { isWritten } from './unfinished';

/** So many repeated ids in a row are one fault: a list was copied, or its numbers begin again. */
const FEWEST_IN_REPEATED_LIST = 4;

/** The items whose id is taken, grouped where no other item stands between them. */
function runsOfRepeats(prd: Prd): Item[][] {
  const runs: Item[][] = [[]];
  for (const item of prd.items) {
    // Without nested criteria, each story or epic may number its own criteria from 1.
    if (item.stub === 'withdrawn' || (item.kind === 'AC' && !prd.template.nestedCriteria)) continue;
    if (prd.item(item.key) === item) runs.push([]);
    else runs.at(-1)?.push(item);
  }
  return runs.filter(({ length }) => length > 0);
}

const duplicateId: TextRule = {
  id: 'prd/duplicate-id',
  dimension: 'D4',
  severity: MAJOR,
  summary: 'Two items have one id, or two requirements have one name.',
  advice: 'Give the later item a free id, or run Renumber Requirements.',
  *check({ prd }) {
    const twice = (span: Span, name: string, first: Span, remedy: string): PrdReport =>
      report(prd, span, `${name} is defined twice.`, remedy, {
        related: [{ location: prd.file.locate(first), message: `The first ${name}` }],
      });
    for (const run of runsOfRepeats(prd)) {
      const [first, ...others] = run.map((item) => {
        const orRenumber = item.kind === 'REQ' ? '' : ', or run Renumber Requirements';
        const remedy = `Give it an id of its own${orRenumber}.`;
        return twice(item, item.id, prd.item(item.key) ?? item, remedy);
      });
      if (!first) continue;
      if (others.length < FEWEST_IN_REPEATED_LIST - 1) yield* [first, ...others];
      else
        yield {
          ...first,
          message: `${first.message} So are the ${others.length} ids after it.`,
          remedy: 'Delete the list if it is a copy, or else give its items ids of their own.',
          related: [
            ...(first.related ?? []),
            ...others.map(({ location, message }) => ({ location, message })),
          ],
        };
    }
    const live = namedRequirementsOf(prd).filter(({ isWithdrawn }) => !isWithdrawn);
    for (const [first, ...others] of groupBy(live, ({ name }) => nameKey(name)).values())
      for (const other of others)
        yield twice(other, `"${other.name}"`, first ?? other, 'Rename one, or merge the two.');
  },
};

const missingIds: TextRule = {
  id: 'prd/requirements-without-ids',
  dimension: 'D4',
  severity: MINOR,
  summary: 'The template gives each requirement an id, and these have none.',
  advice: 'Number them, so that tasks, tests and later versions can refer to each.',
  appliesTo: ({ prd }) =>
    prd.section('requirements') !== undefined &&
    !prd.template.namedRequirements &&
    !prd.items.some(isRequirement),
  check({ prd }) {
    const requirements = requirementsOf(prd);
    const [first] = requirements;
    if (!first) return [];
    const { stories, nestedCriteria } = prd.template;
    const remedy = stories?.areRequirements
      ? `Put each under a heading such as "${stories.heading.replace('#*', '1')}".`
      : 'Begin each with its id, such as FR-01.';
    const issue = `${count(requirements.length, 'requirement has', 'requirements have')} no id.`;
    // Priorities and criteria are checked by id, so a pass would vouch for what nobody checked.
    return [report(prd, first, issue, remedy, { severity: nestedCriteria ? MAJOR : MINOR })];
  },
};

const HIDDEN_ID = new RegExp(
  String.raw`(?<=(?:^|>|\|)[ \t*-]{0,20})(?=N?FR|REQ|US)(?:${PRD_ID}|${OWN_ID})(?=[* ]{0,9}[:：<|—–-])`,
  'gm',
);

const unreadRequirement: TextRule = {
  id: 'prd/unread-requirement',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A requirement stands in a code block or in HTML, where it is not read.',
  advice: 'Write it as a markdown list item, heading or table row.',
  check({ prd }) {
    const byOwner = groupBy(unreadIds(prd), ({ start }) => regionAt(prd.file, start)?.owner);
    return [...byOwner.values()].flatMap(([first, ...others]) => {
      if (!first) return [];
      const subject = others.length > 0 ? `and ${others.length} more stand` : 'stands';
      return report(
        prd,
        first,
        `${first.id} ${subject} in a code block or in HTML, where requirements are not read.`,
        'Write each as a markdown list item, heading or table row.',
      );
    });
  },
};

const emptyRequirement: TextRule = {
  id: 'prd/empty-requirement',
  dimension: 'D4',
  severity: MAJOR,
  summary: 'A requirement has an id, but no text.',
  advice: 'Write what must hold, or delete the requirement.',
  appliesTo: isWritten,
  check: ({ prd }) =>
    prd.items
      .filter((item) => isRequirement(item) && !item.stub)
      .filter(
        ({ extent, id }) =>
          !/[\p{L}\p{N}]/u.test(plainText(prd.file.slice(extent).replace(id, ''))),
      )
      .map((item) =>
        report(prd, item, `${item.id} has no text.`, 'Write what must hold, or delete it.'),
      ),
};

/** Ids that begin a line or cell of code or HTML among the requirements, and are defined nowhere else. */
export function unreadIds(prd: Prd): PrdId[] {
  return prd.blocks
    .filter(({ kind }) => kind === 'code' || kind === 'html')
    .filter(({ start }) => statesRequirements(regionAt(prd.file, start)))
    .map((block) => subPassage(wholeOf(readable(prd.file)), block))
    .flatMap((source) => findAll({ ...source, text: blankComments(source.text) }, HIDDEN_ID))
    .map((hit) => parseId(hit.match[0], hit))
    .filter(({ key }) => !prd.item(key));
}

export const requirementRules = [duplicateId, missingIds, unreadRequirement, emptyRequirement];
