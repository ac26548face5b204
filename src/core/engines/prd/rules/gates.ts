/** D2: is each gated section there exactly when its axis fired and the kind of spec allows it? */

import { unique } from '../../../collections';
import { sectionsOf } from '../../../markdown/sections';
import { isHintedOutside, signalsOf } from '../../../specs/prd/axes';
import { isSameName, nameKey, type Part } from '../../../specs/prd/outline';
import type { SectionDecision } from '../../../specs/prd/sideInputs';
import type { CatalogueEntry } from '../../../specs/prd/templates';
import { addSection } from '../authoring/additions';
import type { Subject } from '../inputs/context';
import {
  english,
  fixWith,
  MAJOR,
  MINOR,
  quote,
  report,
  type PrdReport,
  type PrdRule,
} from './prdRule';

export function hasGates({ prd }: Subject): boolean {
  return prd.template.sections.some(({ axes, kinds }) => axes.length > 0 || kinds);
}

const axesOrEnglish = (subject: Subject): string | undefined =>
  subject.axes || !english(subject) ? undefined : 'declared axes, or English text';

function isAllowed({ specKind }: Subject, { kinds }: CatalogueEntry): boolean {
  return !kinds || !specKind || kinds.includes(specKind);
}

export function decisionOn({ decisions }: Subject, name: string): SectionDecision | undefined {
  return decisions?.find(({ section }) => isSameName(section, name));
}

/** The gated sections that the kind allows and the PRD lacks. A mixed spec may nest them. */
function omitted(subject: Subject): CatalogueEntry[] {
  const { prd } = subject;
  const titles = new Set(sectionsOf(prd.file).map(({ title }) => nameKey(title)));
  const isThere = (entry: CatalogueEntry): boolean =>
    titles.has(nameKey(entry.name)) || prd.parts.some((part) => part.entry === entry);
  return prd.template.sections.filter(
    (entry) => entry.axes.length > 0 && isAllowed(subject, entry) && !isThere(entry),
  );
}

const barredSection: PrdRule = {
  id: 'prd/barred-section',
  dimension: 'D2',
  severity: MAJOR,
  summary: 'A section is not allowed in this kind of spec.',
  check: (subject) =>
    subject.prd.parts.flatMap(({ entry, heading, name }) =>
      entry && !isAllowed(subject, entry)
        ? report(
            subject.prd,
            heading,
            `"${name}" does not belong in a ${subject.specKind ?? ''} spec.`,
            `Take it out, or declare "spec_kind: ${entry.kinds?.[0] ?? ''}".`,
          )
        : [],
    ),
};

const bloat: PrdRule = {
  id: 'prd/unneeded-section',
  dimension: 'D2',
  severity: MINOR,
  summary: 'A gated section is there although its axis did not fire.',
  appliesTo: hasGates,
  needs: axesOrEnglish,
  *check(subject) {
    const { prd, axes } = subject;
    for (const part of prd.parts) {
      const { entry, heading, name } = part;
      if (
        !entry ||
        entry.axes.length === 0 ||
        !isAllowed(subject, entry) ||
        isCalledFor(subject, part, entry)
      )
        continue;
      const gate = entry.axes.join(' or ');
      const cause = axes
        ? `the declared axes do not include ${gate}`
        : `nothing else in the PRD points to ${gate}`;
      yield report(
        prd,
        heading,
        `"${name}" is gated, and ${cause}.`,
        'Take the section out, or list its axis under "axes".',
        {
          severity: axes ? MAJOR : MINOR,
        },
      );
    }
  },
};

function isCalledFor(subject: Subject, part: Part, entry: CatalogueEntry): boolean {
  const { prd, axes } = subject;
  if (axes) return entry.axes.some((axis) => axes.includes(axis));
  const isRecorded = decisionOn(subject, entry.name)?.status.startsWith('gated-included') === true;
  return isRecorded || entry.axes.some((axis) => isHintedOutside(prd, axis, part));
}

const underspecified: PrdRule = {
  id: 'prd/gated-section-missing',
  dimension: 'D2',
  severity: MINOR,
  summary: 'An axis fired, but its section is missing.',
  appliesTo: hasGates,
  needs: axesOrEnglish,
  check: (subject) =>
    subject.axes ? missingByDeclaration(subject, subject.axes) : missingByWording(subject),
};

function missingByDeclaration(subject: Subject, axes: readonly string[]): PrdReport[] {
  return omitted(subject).flatMap((entry) => {
    const axis = entry.axes.find((each) => axes.includes(each));
    if (axis === undefined) return [];
    const { prd } = subject;
    return report(
      prd,
      prd.field('axes') ?? prd.title,
      `The ${axis} axis fired, but "${entry.name}" is missing.`,
      'Add the section.',
      {
        severity: MAJOR,
        ...fixWith(`Add the section "${entry.name}"`, ...addSection(subject, entry)),
      },
    );
  });
}

/** A guess asks only for an axis's first section, and only if it has none and no reason for that. */
function missingByWording(subject: Subject): PrdReport[] {
  const { prd } = subject;
  const absent = omitted(subject);
  return unique(absent.flatMap(({ axes }) => axes)).flatMap((axis) => {
    const gated = prd.template.sections.filter(
      (entry) => entry.axes.includes(axis) && isAllowed(subject, entry),
    );
    const [entry] = gated;
    if (
      !entry ||
      !gated.every((each) => absent.includes(each)) ||
      decisionOn(subject, entry.name)?.rationale
    )
      return [];
    const signals = signalsOf(prd, axis).slice(0, 3);
    if (!signals[0]) return [];
    const issue = `${signals.map((signal) => quote(prd, signal)).join(', ')} suggests the ${axis} axis, but "${entry.name}" is missing.`;
    return report(
      prd,
      signals[0],
      issue,
      'Add the section, or declare the axes that did fire under "axes".',
      fixWith(`Add the section "${entry.name}"`, ...addSection(subject, entry)),
    );
  });
}

const unexplainedOmission: PrdRule = {
  id: 'prd/omission-without-rationale',
  dimension: 'D2',
  severity: MINOR,
  summary: 'The section decisions give no reason for leaving a gated section out.',
  appliesTo: hasGates,
  needs: ({ decisions }) => (decisions ? undefined : 'a section-decisions file'),
  check: (subject) =>
    omitted(subject)
      .filter(
        ({ name }) => decisionOn(subject, name) && !decisionOn(subject, name)?.rationale?.trim(),
      )
      .map(({ name }) =>
        report(
          subject.prd,
          subject.prd.title,
          `"${name}" was left out with no rationale.`,
          'Give one in the section decisions.',
        ),
      ),
};

export const gateRules = [barredSection, bloat, underspecified, unexplainedOmission];
