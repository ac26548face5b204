/** The capacity that a file declares. Only what is plainly a number of team-days counts. */

import { uniqueBy } from '../../../collections';
import { labelValues } from '../../../markdown/labels';
import { find, findAll, subPassage, trimmed, type Passage } from '../../../markdown/prose';
import { memoize } from '../../../memoize';
import type { Span } from '../../../text/position';
import type { SourceFile } from '../../../text/sourceFile';
import { blankOut } from '../../../text/wording';
import { days, effectiveCapacity, type Days } from '../days';
import { issueTablesOf } from './issueTable';
import { layoutOf, withoutMarkup } from './layout';
import { folded } from './vocabulary';

/** A number as it is written, with a point or a comma. */
export interface Figure extends Span {
  readonly value: number;
}

export interface Capacity {
  readonly file: SourceFile;
  readonly figure: Figure;
  readonly teamDays: Days;
}

export interface CapacityReading {
  readonly capacity?: Capacity;
  /** A value that is there, but is in another unit, is unclear, or contradicts an earlier one. */
  readonly ambiguous?: Passage;
}

const LABEL =
  /(?:^\W*(?:(?:team|sprint|declared|total|available|\d+)\s+){0,2}|[(|·—–]\s*)capacit[^\s:]{1,2}(?:\s+(?:d\S+clar[^\s:]+|du sprint|\([^()]*\)))?\s*[:|]/gi;
/** The 70% that follows from the capacity, and another field on the same line. */
const END_OF_VALUE =
  /[×x*] ?0[.,]7|\b70 ?%|(?:[=→] ?[\d.,]{1,9}[a-z -]{0,12}|[(,;—–-] ?(?:[\d.,]{1,9}[a-z -]{0,12})?)effecti[fv]|[|·]/i;
const DAY_UNIT =
  /^ ?(?:(?:(?:team|person|people|man|dev|developer|engineer|work|working|business|ideal)[- ]?)?days?|jours?(?:[-/ ](?:hommes?|personnes?|equipe))?|j[/-]?h|[pm]?d|j)\b/;
/** A unit in the label: "Capacity (hours):". */
const OTHER_UNIT =
  /\([^()]{0,40}\b(?:h|hrs?|hours?|heures?|sp|pts?|points?|weeks?|%)[^()]{0,40}\)\s*[:|]\s*$/i;
/** A remark that changes the figure before it: "less 2 of leave", "now 5", "at 30%". */
const ADJUSTMENT = new RegExp(
  [
    String.raw`\b(?:minus|less|moins|plus|including|of which|dont|revised|reduced|now)\b`,
    String.raw`\d ?%|[-+] ?\d+ ?(?:d\b|days?|jours?)`,
    String.raw`(?<!(?:after|net of|excluding) \d{0,3})\d[a-z -]{1,15}\b(?:leave|pto|holidays?|vacation|off|conges?)\b`,
    String.raw`^[a-z -]{0,12}\((?:each|per (?!sprint)|(?:h|hrs?|hours?|sp|pts?|(?:story )?points?)\))`,
  ].join('|'),
);
/** A range, or days that the reader must multiply: "5 to 10", "5 days each". */
const PER_HEAD =
  /^ ?(?:[×x*/+]|(?:-|–|to|or) ?\d)|\b(?:each|chacun|per (?!sprint)|people|person(?:ne)?s|devs|developers|engineers)/;

export function figureIn(passage: Passage): Figure | undefined {
  const hit = find(passage, /\d+(?:[.,]\d+)?|[.,]\d+/);
  return hit && { start: hit.start, end: hit.end, value: Number(hit.match[0].replace(',', '.')) };
}

export function capacityOf(file: SourceFile): Capacity | undefined {
  return readCapacity(file).capacity;
}

export const readCapacity = memoize((file: SourceFile): CapacityReading => {
  const statements = statementsOf(file);
  const [first, ...others] = statements.filter(({ figure }) => figure);
  if (!first?.figure) return { ambiguous: statements[0]?.value };
  const teamDays = days(first.figure.value);
  const differing = others.find(
    ({ figure }) => figure && ![teamDays, effectiveCapacity(teamDays)].includes(days(figure.value)),
  );
  // Even equal figures are no total when each stands beside the table of one team or week.
  const parts = issueTablesOf(file).map(({ grid }) => grid.headings.join());
  const ofParts = statements.filter(({ headings }) => parts.includes(headings.join()));
  const rival = differing ?? uniqueBy(ofParts, ({ headings }) => headings.join())[1];
  return rival
    ? { ambiguous: rival.value }
    : { capacity: { file, figure: first.figure, teamDays } };
});

interface Statement {
  readonly value: Passage;
  readonly figure: Figure | undefined;
  readonly headings: readonly string[];
}

/** The values on Capacity lines. One under a heading of its own is a share of one above it. */
function statementsOf(file: SourceFile): Statement[] {
  const { lines, grids } = layoutOf(file);
  const pairs = grids
    .filter(({ columns }) => columns.length === 2)
    .flatMap(({ header, rows, headings }) =>
      [header, ...rows].map((row) => ({ ...row, text: withoutMarkup(row.text), headings })),
    );
  const statements = [...lines, ...pairs].flatMap((line) =>
    labelValues([line], LABEL)
      .filter(({ text }) => /\d/.test(text))
      .map((value) => ({
        value,
        figure: OTHER_UNIT.test(line.text.slice(0, value.start - line.start))
          ? undefined
          : teamDaysIn(value),
        headings: line.headings,
      })),
  );
  const outermost = Math.min(...statements.map(({ headings }) => headings.length));
  return statements.filter(({ headings }) => headings.length === outermost);
}

/** Of a calculation, the last step that is in days: "3 people × 5 days = 15 team-days". */
function teamDaysIn(whole: Passage): Figure | undefined {
  const value = subPassage(whole, { ...whole, end: find(whole, END_OF_VALUE)?.start ?? whole.end });
  const withoutRemarks = { ...value, text: blankOut(value.text, /\([^()]*\)?/g) };
  const steps = findAll(withoutRemarks, /[^=→]+/g).map((step) =>
    trimmed(subPassage(withoutRemarks, step)),
  );
  const figure = steps.map(plainDaysIn).findLast(Boolean);
  return figure && ADJUSTMENT.test(textAfter(value, figure)) ? undefined : figure;
}

function plainDaysIn(step: Passage): Figure | undefined {
  const figure = /^(?:[~≈] ?|about |approx\.? |environ )?[\d.,]/i.test(step.text)
    ? figureIn(step)
    : undefined;
  if (!figure) return undefined;
  const after = textAfter(step, figure);
  const unit = DAY_UNIT.exec(after)?.[0];
  if (unit === undefined) return /^[ .)]*$/.test(after) ? figure : undefined;
  // "10 team-days for 2 people" is a total, while "10 days for 2 people" may be twice that.
  const isTotal =
    /^ ?\w+[- ]days/.test(unit) &&
    !/\b(?:each|per (?!sprint))|^ ?[×x*/+]/.test(after.slice(unit.length));
  return isTotal || !PER_HEAD.test(after.slice(unit.length)) ? figure : undefined;
}

function textAfter({ start, text }: Passage, figure: Figure): string {
  return folded(text.slice(figure.end - start)).replace(/\s+/g, ' ');
}
