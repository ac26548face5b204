/** D4: does each requirement have criteria that a test could fail? */

import words from '../../../../../data/prd/words.json';
import type { Block } from '../../../markdown/blocks';
import { CHECKBOX, headingText } from '../../../markdown/marks';
import { CODE, find, proseOf, subPassage, type Passage } from '../../../markdown/prose';
import { readable } from '../../../markdown/readable';
import { lazy, memoize } from '../../../memoize';
import { isMostlyTemplate } from '../../../specs/prd/blanks';
import { criterionPrefix, idsInText, withoutIds } from '../../../specs/prd/ids';
import type { Item } from '../../../specs/prd/items';
import { anyPhrase } from '../../../specs/prd/patterns';
import { pointAt } from '../../../specs/prd/points';
import type { Prd } from '../../../specs/prd/prd';
import { regionAt, statesRequirements } from '../../../specs/prd/regions';
import { requirementsOf } from '../../../specs/prd/requirements';
import { listItemsUnder, storiesOf } from '../../../specs/prd/stories';
import { insert, replace } from '../../../text/edit';
import { encloses, type Span } from '../../../text/position';
import { companionsOf } from '../inputs/companions';
import type { PrdContext } from '../inputs/context';
import {
  escalate,
  fixWith,
  MAJOR,
  MINOR,
  needsEnglish,
  needsWordLists,
  quote,
  report,
  type PrdRule,
} from './prdRule';

const vague = lazy(() => anyPhrase(words.vague));
/** A number, a quotation or code makes a result observable, whatever else it says. */
const CONCRETE = new RegExp(String.raw`[\d"“${CODE}]|\bTBD\b`);
const LEADING_CHECKBOX = new RegExp(`^${CHECKBOX} `);
const nestsCriteria = ({ prd }: PrdContext): boolean => prd.template.nestedCriteria;

/** For each FR, the criteria under it that have no id. */
const unnumberedIn = memoize((prd: Prd) => {
  const numbered = new Set(prd.items.map(({ block }) => block));
  const loose = prd.blocks.filter((block) => block.kind === 'item' && !numbered.has(block));
  const owners = prd
    .live('FR')
    .filter(({ extent }) => loose.some((block) => encloses(extent, block)));
  return new Map(
    owners.map((owner) => [
      owner,
      listItemsUnder(prd.blocksIn(owner.extent), ['Acceptance Criteria']).filter(
        (block) => !numbered.has(block),
      ),
    ]),
  );
});

function unnumbered(prd: Prd, requirement: Item): Block[] {
  return unnumberedIn(prd).get(requirement) ?? [];
}

/** Criteria that are no list items: a scenario, numbered lines, or text after their label. */
const UNLISTED_CRITERION =
  /\bthen\b|^\W{0,4}(?:AC-? ?)?\d[\d.]*\W|(?:criteria|independent test)\W{0,9}:\W{0,9}\p{L}/imu;
const SIGN_OF_CRITERIA =
  /acceptance|\bACs?\b|\bAC-?\d|\bgiven\b.{0,300}\bthen\b|definition of done|done when|(?:exit|release|launch|completion) criteria|test (?:cases?|scenarios?|plan)|(?:verify|verification|success)\*{0,2}:|\| evidence \||^#.{0,30}\b(?:test(?:ing|s)|criteria)\b|QA checklist|scenario:|[验驗]收|完成[标標][准準]|[测測][试試]用例|受け?入れ?[基条]|完了条件|(?:수용|승인|인수|완료|검증) ?(?:기준|조건|시나리오)|受け?入れ?シナリオ|aceptaci[óo]n|aceita[çc][ãa]o|aceite|acceptation/im;
const FEWEST_REQUIREMENTS = 3;

/** The heading of the requirements, in a PRD with no template that never says how they are checked. */
function untestedRequirements(prd: Prd): Span | undefined {
  if (prd.template.name !== 'free-form' || needsWordLists({ prd }) || isMostlyTemplate(prd))
    return undefined;
  const requirements = requirementsOf(prd);
  // A task box is ticked when it holds, so it is a criterion of a kind.
  const unboxed = requirements.filter((each) => !pointAt(prd, each)?.block.checkbox);
  if (
    unboxed.length < Math.max(FEWEST_REQUIREMENTS, requirements.length / 2) ||
    SIGN_OF_CRITERIA.test(readable(prd.file).text)
  )
    return undefined;
  const regions = requirements.map(({ start }) => regionAt(prd.file, start));
  return regions.find(statesRequirements)?.owner.heading;
}

const missingCriteria: PrdRule = {
  id: 'prd/missing-criteria',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A requirement or story has no acceptance criteria.',
  advice: 'Add at least one criterion that a test could fail.',
  *check(context) {
    const { prd } = context;
    const remedy = 'Add at least one, as "Given …, when …, then …".';
    const habit = 'no criteria';
    const unnested = prd.live('AC').filter((criterion) => !prd.ownerOf(criterion));
    const coveredKeys = unnested.flatMap((criterion) => [
      ...(criterion.numbers.length > 1 ? [`FR-${criterion.numbers[0] ?? 0}`] : []),
      ...idsInText(criterion.block.text).map(({ key }) => key),
    ]);
    for (const item of prd.template.nestedCriteria ? prd.live('FR') : []) {
      if (
        coveredKeys.includes(item.key) ||
        prd.criteriaOf(item).length + unnumbered(prd, item).length > 0
      )
        continue;
      yield report(prd, item, `${item.id} has no acceptance criteria.`, remedy, { habit });
    }
    for (const { heading, criteria, blocks } of storiesOf(prd)) {
      // The criteria may be there without a label, or under a translated one.
      if (
        criteria.length > 0 ||
        blocks.some(
          ({ kind, text }) =>
            kind === 'item' ||
            kind === 'row' ||
            UNLISTED_CRITERION.test(kind === 'heading' ? headingText(text) : text),
        )
      )
        continue;
      yield report(prd, heading, `${quote(prd, heading)} has no acceptance criteria.`, remedy, {
        habit,
      });
    }
    const untested = untestedRequirements(prd);
    if (untested && !companionsOf(context).some(({ text }) => SIGN_OF_CRITERIA.test(text)))
      yield report(
        prd,
        untested,
        'No requirement in this PRD has acceptance criteria.',
        'Say how each one will be checked, as in "Given …, when …, then …".',
        { cost: 0 },
      );
  },
};

const criterionId: PrdRule = {
  id: 'prd/criterion-id',
  dimension: 'D4',
  severity: MINOR,
  summary: "A criterion has no id, or one that is not its FR's.",
  advice: 'Number it after its requirement, as in AC-04.1 under FR-04.',
  // The fix must not reuse a published id.
  uses: ['history'],
  appliesTo: nestsCriteria,
  *check({ prd, published }) {
    for (const requirement of prd.live('FR')) {
      const prefix = criterionPrefix(requirement.id);
      const keyPrefix = `${requirement.key.replace('FR', 'AC')}.`;
      const isOwn = ({ key }: Item): boolean => key.startsWith(keyPrefix);
      if (unnumbered(prd, requirement).length === 0 && prd.criteriaOf(requirement).every(isOwn))
        continue;
      let last = Math.max(
        0,
        ...[...prd.items, ...(published?.prd.items ?? [])]
          .filter(isOwn)
          .map(({ numbers }) => numbers.at(-1) ?? 0),
      );
      for (const block of unnumbered(prd, requirement)) {
        const id = `${prefix}${++last}`;
        const start = find(block, LEADING_CHECKBOX)?.end ?? block.start;
        yield report(
          prd,
          block,
          `This criterion of ${requirement.id} has no id.`,
          `Begin it with "**${id}** —".`,
          fixWith(`Add the id ${id}`, insert(prd.file, start, `**${id}** — `)),
        );
      }
      for (const criterion of prd.criteriaOf(requirement).filter((each) => !isOwn(each))) {
        const id = `${prefix}${++last}`;
        yield report(
          prd,
          criterion,
          `${criterion.id} is under ${requirement.id}, so its id should begin with ${prefix}`,
          'Renumber it, or move it to its own FR.',
          fixWith(`Change the id to ${id}`, replace(prd.file, criterion, id)),
        );
      }
    }
  },
};

const looseCriteria: PrdRule = {
  id: 'prd/criteria-not-nested',
  dimension: 'D4',
  severity: MINOR,
  summary: 'Acceptance criteria stand apart from their FRs.',
  advice: 'Move each criterion under the requirement that it tests.',
  appliesTo: nestsCriteria,
  check: ({ prd }) =>
    prd.sections.flatMap((section) => {
      const loose = prd
        .live('AC')
        .filter((criterion) => encloses(section, criterion) && !prd.ownerOf(criterion));
      const [first] = loose;
      if (!first) return [];
      const subject =
        loose.length > 1 ? `${first.id} and ${loose.length - 1} more are` : `${first.id} is`;
      return report(
        prd,
        first,
        `${subject} not nested under an FR.`,
        'Move each under its FR, with an id of the form AC-<FR>.<n>.',
        { cost: 0.05 * loose.length },
      );
    }),
};

const untestableCriterion: PrdRule = {
  id: 'prd/untestable-criterion',
  dimension: 'D4',
  severity: MINOR,
  summary: 'No test could fail an acceptance criterion.',
  advice: 'Replace the vague word with something that can be observed or measured.',
  appliesTo: nestsCriteria,
  needs: needsEnglish,
  check({ prd }) {
    const criteria: { name: string; passage: Passage }[] = prd
      .live('FR')
      .flatMap((item) => unnumbered(prd, item))
      .map((block) => ({ name: 'This criterion', passage: block }));
    for (const { id, statement, form, block } of prd.live('AC'))
      if (statement)
        criteria.push({
          name: id,
          passage: form === 'row' && !/\bthen\b/i.test(statement.text) ? block : statement,
        });

    const reports = criteria.flatMap(({ name, passage }) => {
      const prose = proseOf(passage);
      const then = find(prose, /\bthen\b/i);
      const result = subPassage(prose, { start: then?.end ?? prose.start, end: prose.end });
      if (CONCRETE.test(withoutIds(result.text))) return [];
      const word = find(result, vague());
      if (word)
        return report(
          prd,
          word,
          `${name} rests on ${quote(prd, word)}, which no test can decide.`,
          'Give a number, or a result that can be observed.',
        );
      if (
        then ||
        /\b(?:given|when|if|after|once)\b/i.test(prose.text) ||
        passage.text.startsWith('|')
      )
        return [];
      return report(
        prd,
        passage,
        `${name} has no condition and result.`,
        'Word it as "Given …, when …, then …".',
      );
    });
    return reports.length > 1 && reports.length * 2 > criteria.length
      ? escalate(reports, MAJOR, 'Most criteria have such a fault.')
      : reports;
  },
};

export const criteriaRules = [missingCriteria, criterionId, looseCriteria, untestableCriterion];
