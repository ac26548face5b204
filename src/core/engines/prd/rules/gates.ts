/** D2: is each gated section there exactly when its axis fired and the kind of spec allows it? */

import { unique } from '../../../collections';
import { sectionsOf } from '../../../markdown/sections';
import { isHintedOutside, signalsOf } from '../../../specs/prd/axes';
import { isSameName, nameKey, type PrdSection } from '../../../specs/prd/outline';
import type { SectionDecision } from '../../../specs/prd/sideInputs';
import type { CatalogueEntry } from '../../../specs/prd/templates';
import { addSection } from '../authoring/additions';
import type { PrdContext } from '../inputs/context';
import {
  fixWith,
  MAJOR,
  MINOR,
  needsEnglish,
  quote,
  report,
  type PrdReport,
  type PrdRule,
} from './prdRule';

export function hasGates({ prd }: PrdContext): boolean {
  return prd.template.sections.some(({ axes, kinds }) => axes.length > 0 || kinds);
}

const needsAxesOrEnglish = (context: PrdContext): string | undefined =>
  context.axes || !needsEnglish(context) ? undefined : 'declared axes, or English text';

function isAllowed({ specKind }: PrdContext, { kinds }: CatalogueEntry): boolean {
  return !kinds || !specKind || kinds.includes(specKind);
}

export function sectionDecisionFor(
  { decisions }: PrdContext,
  name: string,
): SectionDecision | undefined {
  return decisions?.find(({ section }) => isSameName(section, name));
}

/** The gated sections that the kind allows and the PRD lacks. A mixed spec may nest them. */
function omitted(context: PrdContext): CatalogueEntry[] {
  const { prd } = context;
  const titles = new Set(sectionsOf(prd.file).map(({ title }) => nameKey(title)));
  const isPresent = (entry: CatalogueEntry): boolean =>
    titles.has(nameKey(entry.name)) || prd.sections.some((section) => section.entry === entry);
  return prd.template.sections.filter(
    (entry) => entry.axes.length > 0 && isAllowed(context, entry) && !isPresent(entry),
  );
}

const barredSection: PrdRule = {
  id: 'prd/barred-section',
  dimension: 'D2',
  severity: MAJOR,
  summary: 'A section is not allowed in this kind of spec.',
  advice: 'Move it to a technical spec, or declare another kind of spec.',
  check: (context) =>
    context.prd.sections.flatMap(({ entry, heading, name }) =>
      entry && !isAllowed(context, entry)
        ? report(
            context.prd,
            heading,
            `"${name}" does not belong in a ${context.specKind ?? ''} spec.`,
            `Take it out, or declare "spec_kind: ${entry.kinds?.[0] ?? ''}".`,
          )
        : [],
    ),
};

const unneededSection: PrdRule = {
  id: 'prd/unneeded-section',
  dimension: 'D2',
  severity: MINOR,
  summary: 'A gated section is there although its axis did not fire.',
  advice: 'Take the section out, or declare the axis that calls for it.',
  appliesTo: hasGates,
  needs: needsAxesOrEnglish,
  *check(context) {
    const { prd, axes } = context;
    for (const section of prd.sections) {
      const { entry, heading, name } = section;
      if (
        !entry ||
        entry.axes.length === 0 ||
        !isAllowed(context, entry) ||
        isNeeded(context, section, entry)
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

function isNeeded(context: PrdContext, section: PrdSection, entry: CatalogueEntry): boolean {
  const { prd, axes } = context;
  if (axes) return entry.axes.some((axis) => axes.includes(axis));
  const isRecorded =
    sectionDecisionFor(context, entry.name)?.status.startsWith('gated-included') === true;
  return isRecorded || entry.axes.some((axis) => isHintedOutside(prd, axis, section));
}

const missingGatedSection: PrdRule = {
  id: 'prd/gated-section-missing',
  dimension: 'D2',
  severity: MINOR,
  summary: 'An axis fired, but its section is missing.',
  advice: 'Add the section, or declare the axes so that this one is not guessed from the wording.',
  // The fix must not reuse a published id.
  uses: ['history'],
  appliesTo: hasGates,
  needs: needsAxesOrEnglish,
  check: (context) =>
    context.axes ? missingByDeclaration(context, context.axes) : missingByWording(context),
};

function missingByDeclaration(context: PrdContext, axes: readonly string[]): PrdReport[] {
  return omitted(context).flatMap((entry) => {
    const axis = entry.axes.find((each) => axes.includes(each));
    if (axis === undefined) return [];
    const { prd } = context;
    return report(
      prd,
      prd.field('axes') ?? prd.title,
      `The ${axis} axis fired, but "${entry.name}" is missing.`,
      'Add the section.',
      {
        severity: MAJOR,
        ...fixWith(`Add the section "${entry.name}"`, ...addSection(context, entry)),
      },
    );
  });
}

/** For a guessed axis, asks only for its first section, if all are missing with no rationale. */
function missingByWording(context: PrdContext): PrdReport[] {
  const { prd } = context;
  const absent = omitted(context);
  return unique(absent.flatMap(({ axes }) => axes)).flatMap((axis) => {
    const gated = prd.template.sections.filter(
      (entry) => entry.axes.includes(axis) && isAllowed(context, entry),
    );
    const [entry] = gated;
    if (
      !entry ||
      !gated.every((each) => absent.includes(each)) ||
      sectionDecisionFor(context, entry.name)?.rationale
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
      fixWith(`Add the section "${entry.name}"`, ...addSection(context, entry)),
    );
  });
}

const unexplainedOmission: PrdRule = {
  id: 'prd/omission-without-rationale',
  dimension: 'D2',
  severity: MINOR,
  summary: 'The section decisions give no reason for leaving a gated section out.',
  advice: 'Say in the section decisions why it was left out.',
  appliesTo: hasGates,
  needs: ({ decisions }) => (decisions ? undefined : 'a section-decisions file'),
  check: (context) =>
    omitted(context)
      .filter(
        ({ name }) =>
          sectionDecisionFor(context, name) &&
          !sectionDecisionFor(context, name)?.rationale?.trim(),
      )
      .map(({ name }) =>
        report(
          context.prd,
          context.prd.title,
          `"${name}" was left out with no rationale.`,
          'Give one in the section decisions.',
        ),
      ),
};

export const gateRules = [barredSection, unneededSection, missingGatedSection, unexplainedOmission];
