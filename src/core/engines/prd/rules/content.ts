/** D4: is there something to build, are its goals measurable, and are its ids consistent? */

import { sum } from '../../../collections';
import { plainText } from '../../../markdown/plainText';
import { proseOf } from '../../../markdown/prose';
import { readable } from '../../../markdown/readable';
import { cellsOf, cellUnder, tablesIn } from '../../../markdown/tables';
import { emptyHeadingsOf, isMostlyTemplate } from '../../../specs/prd/blanks';
import { idsInText } from '../../../specs/prd/ids';
import type { Item } from '../../../specs/prd/items';
import { placeholdersOf } from '../../../specs/prd/placeholders';
import { pointsOf, type Point } from '../../../specs/prd/points';
import type { Prd } from '../../../specs/prd/prd';
import { hasRequirements } from '../../../specs/prd/requirements';
import { completionOf } from '../../../specs/prd/tbds';
import { builtInTemplates, type Template } from '../../../specs/prd/templates';
import { mandatorySections } from './coverage';
import {
  hasRole,
  MAJOR,
  MINOR,
  needsEnglish,
  report,
  type PrdRule,
  type TextRule,
} from './prdRule';

/** A team's own form, such as a pitch, may have no place for requirements. */
function owesRequirements(template: Template): boolean {
  return (
    builtInTemplates().includes(template) ||
    template.sections.some(({ role }) => role === 'requirements')
  );
}

/** About one sentence, in any script. */
const FEWEST_BYTES = 40;

function isOnlyAFewWords(prd: Prd): boolean {
  const bytes = ({ words }: Point): number => new TextEncoder().encode(words.text).length;
  return sum(pointsOf(prd).slice(0, FEWEST_BYTES).map(bytes)) < FEWEST_BYTES;
}

export const unwritten: TextRule = {
  id: 'prd/unwritten',
  dimension: 'D4',
  severity: MAJOR,
  summary:
    'The PRD says too little to be scored: it is mostly template or TBD, is a few words long, or has no requirement.',
  advice: 'Write the problem, the goals and at least one requirement.',
  *check({ prd }) {
    const pending = prd.sections.filter(
      (section) => section.entry?.required && completionOf(section) === 'pending',
    );
    if (isMostlyTemplate(prd)) {
      const blanks = [...placeholdersOf(prd), ...emptyHeadingsOf(prd)];
      const related = blanks.map((span) => ({
        location: prd.file.locate(span),
        message: 'Not filled in',
      }));
      yield report(
        prd,
        prd.title,
        `This PRD is mostly template: ${blanks.length} places are not filled in.`,
        'Fill them in, or delete them.',
        { related, cost: 1 },
      );
    } else if (pending.length * 2 > mandatorySections(prd).length) {
      yield report(
        prd,
        prd.title,
        `${pending.length} of ${mandatorySections(prd).length} mandatory sections are still only a TBD.`,
        'Write them.',
      );
    } else if (
      !prd.blocks.some(({ kind }) => kind === 'paragraph' || kind === 'item' || kind === 'row')
    ) {
      yield report(prd, prd.title, 'There is no text to score.', 'Write the PRD.');
    } else if (owesRequirements(prd.template) && !hasRequirements(prd)) {
      const heading = prd.section('requirements')?.heading;
      yield report(
        prd,
        heading ?? prd.title,
        `No requirement was found${heading ? ' here' : ''}, so none was checked.`,
        prd.template.namedRequirements
          ? 'Give each a heading such as "### Requirement: <name>".'
          : 'List them under a "Requirements" heading, each with an id such as FR-01.',
      );
    } else if (owesRequirements(prd.template) && isOnlyAFewWords(prd)) {
      yield report(
        prd,
        prd.title,
        'This PRD is only a few words long, which is too little to score.',
        'Write the problem, and say what the product must do.',
      );
    }
  },
};

const MEASURES = [
  {
    name: 'baseline',
    column: /baseline|current|today|from|before/i,
    prose: /\b(?:from|baseline|currently|today|now|versus|vs)\b/i,
  },
  {
    name: 'target',
    column: /target|goal|^to$|after/i,
    prose: /\d|\b(?:zero|half|halve|double|triple|all|every)\b/i,
  },
  {
    name: 'measurement window',
    column: /window|period|time|by when|horizon|deadline|measured/i,
    prose:
      /\b(?:days?|weeks?|months?|quarters?|years?|sprints?|Q[1-4]|H[12]|20\d\d)\b|\b(?:at|by|after) (?:launch|release|GA)\b/i,
  },
];

const DIRECTION_ONLY =
  /^(?:much )?(?:lower|higher|fewer|more|less|better|faster|up|down|improved?|increased?|decreased?|reduced?)$/i;

const vagueGoal: PrdRule = {
  id: 'prd/vague-goal',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A goal lacks its baseline, its target or its measurement window.',
  advice: "Give today's value, the value that is wanted, and when it will be measured.",
  appliesTo: hasRole('goals'),
  needs: needsEnglish,
  *check({ prd }) {
    const blocks = prd.section('goals')?.blocks ?? [];
    const tables = tablesIn(blocks).filter(({ rows }) => rows.length > 0);
    const rows = tables.flatMap((table) =>
      table.rows.map((row) => ({
        span: cellsOf(row)[0] ?? row,
        missing: MEASURES.filter(({ name, column, prose }) => {
          const cell = cellUnder(table, row, column);
          if (!cell) return !prose.test(row.text);
          const text = plainText(cell.text);
          return (
            /^(?:[\s—–?-]*|n\/a)$/i.test(text) || (name === 'target' && DIRECTION_ONLY.test(text))
          );
        }),
      })),
    );
    // If there is a table of metrics, only the table is checked: the prose just names outcomes.
    const bullets = blocks.filter(({ kind, depth }) => kind === 'item' && depth === 1);
    const paragraphs = blocks.filter(({ kind }) => kind === 'paragraph');
    const stated = (bullets.length > 0 ? bullets : paragraphs.slice(0, 1)).map((span, index) => {
      const next = bullets[index + 1]?.start ?? Infinity;
      const text = blocks
        .filter(({ start }) => start >= span.start && start < next)
        .map((block) => proseOf(block).text)
        .join(' ');
      return {
        span,
        missing: /\bTBD\b/.test(text) ? [] : MEASURES.filter(({ prose }) => !prose.test(text)),
      };
    });
    for (const { span, missing } of tables.length > 0 ? rows : stated) {
      if (missing.length === 0) continue;
      yield report(
        prd,
        span,
        `This goal has no ${missing.map(({ name }) => name).join(' and no ')}.`,
        'Say from what, to what, and by when.',
      );
    }
  },
};

const untracedNfr: PrdRule = {
  id: 'prd/untraced-nfr',
  dimension: 'D4',
  severity: MINOR,
  summary: 'An NFR traces to no FR.',
  advice: 'Name the FRs that it constrains.',
  appliesTo: hasRole('traceability'),
  check({ prd }) {
    const nfrMentions = prd.blocks.filter(
      (block) => block.kind !== 'heading' && /NFR/.test(block.text),
    );
    const isTraced = ({ key, extent }: Item): boolean =>
      [readable(prd.file).slice(extent), ...nfrMentions.map(({ text }) => text)].some((text) => {
        const ids = idsInText(text);
        return (
          ids.some((id) => id.key === key) &&
          (ids.some(({ kind }) => kind === 'FR') || /\ball FRs\b/i.test(text))
        );
      });
    return prd
      .live('NFR')
      .filter((item) => !isTraced(item))
      .map((item) =>
        report(
          prd,
          item,
          `${item.id} traces to no FR.`,
          'Name the FRs that it constrains, in its row or in the traceability appendix.',
        ),
      );
  },
};

export const contentRules = [unwritten, vagueGoal, untracedNfr];
