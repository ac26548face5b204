/** D4: does each named requirement follow OpenSpec's grammar? */

import { headingText } from '../../../markdown/marks';
import { sectionsOf } from '../../../markdown/sections';
import { extentOf } from '../../../specs/prd/items';
import { OBLIGATION } from '../../../specs/prd/language';
import { matchesGlob } from '../../../specs/prd/patterns';
import { namedRequirementsOf } from '../../../specs/prd/requirements';
import { encloses, type Span } from '../../../text/position';
import { MAJOR, MINOR, report, type TextRule } from './prdRule';

const missingScenario: TextRule = {
  id: 'prd/missing-scenario',
  dimension: 'D4',
  severity: MAJOR,
  summary: 'An OpenSpec requirement has no scenario.',
  advice: 'Add a "#### Scenario:" heading under it, with WHEN and THEN.',
  *check({ prd }) {
    const scenario = prd.template.namedRequirements?.scenario;
    if (scenario === undefined) return;
    for (const requirement of namedRequirementsOf(prd).filter(({ isWithdrawn }) => !isWithdrawn)) {
      const below = prd.blocksIn(requirement.extent).slice(1);
      // OpenSpec takes any heading here for a scenario, so its title may be in any language.
      const first = below.findIndex(({ kind }) => kind === 'heading');
      if (first !== -1 && below.slice(first).some(({ kind }) => kind !== 'heading')) continue;
      const label = below.find(({ text }) => matchesGlob(scenario, headingText(text)));
      yield first === -1 && label
        ? report(
            prd,
            label,
            `The scenario of "${requirement.name}" is not a heading, so OpenSpec does not see it.`,
            'Begin the line with "#### Scenario:".',
          )
        : report(
            prd,
            requirement,
            `"${requirement.name}" has ${first === -1 ? 'no' : 'only an empty'} scenario.`,
            'Write one under "#### Scenario: <name>", with WHEN and THEN.',
          );
    }
  },
};

const misplacedRequirement: TextRule = {
  id: 'prd/misplaced-requirement',
  dimension: 'D4',
  severity: MAJOR,
  summary: 'A requirement has the wrong heading or section, so OpenSpec does not apply it.',
  advice:
    'Head it "### Requirement: <name>". In a change, put it under ADDED or MODIFIED Requirements.',
  *check({ prd }) {
    const homeNames = prd.template.namedRequirements?.under ?? [];
    if (homeNames.length === 0) return;
    const sections = sectionsOf(prd.file);
    const homes = sections.filter(({ title }) =>
      homeNames.some((name) => matchesGlob(name, title)),
    );
    const isAtHome = (span: Span): boolean => homes.some((home) => encloses(extentOf(home), span));
    const named = namedRequirementsOf(prd);

    const [stray, ...others] = named.filter((each) => !each.isWithdrawn && !isAtHome(each));
    // A mandatory section that is missing or misnamed has its own finding.
    if (stray && (homes.length > 0 || prd.template.sections.length === 0)) {
      const headings = homeNames.map((name) => `"## ${name}"`).join(' or ');
      const subject = others.length > 0 ? `and ${others.length} more are` : 'is';
      yield report(
        prd,
        stray,
        `"${stray.name}" ${subject} not under ${headings}.`,
        'Move each there.',
      );
    }
    // The outline also has a section whose heading is only a bold line.
    const outlined = prd.section('requirements');
    for (const section of sections) {
      const { heading, title, blocks } = section;
      const extent = extentOf(section);
      if (
        heading.depth !== 3 ||
        !(isAtHome(heading) || (outlined && encloses(outlined, heading))) ||
        !blocks.some(({ text }) => OBLIGATION.test(text))
      )
        continue;
      if (named.some((each) => encloses(extent, each) || encloses(each.extent, extent))) continue;
      yield report(
        prd,
        heading,
        `"${title}" states an obligation, but is not headed as a requirement.`,
        'Begin its heading with "Requirement:".',
      );
    }
  },
};

export const CHANGE_HEADING = /^(?:ADDED|MODIFIED|REMOVED|RENAMED) Requirements$/;

const unmergedChange: TextRule = {
  id: 'prd/unmerged-change',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A current OpenSpec spec is still headed as a change, as in "ADDED Requirements".',
  advice: 'Give it a Purpose, and put the requirements that hold under "## Requirements".',
  appliesTo: ({ prd }) => matchesGlob('*openspec/specs/*', prd.file.path),
  check({ prd }) {
    const section = sectionsOf(prd.file).find(({ title }) => CHANGE_HEADING.test(title));
    if (!section) return [];
    const issue = `"${section.title}" belongs in a change, and this is a current spec.`;
    const remedy = 'Put the requirements that hold under "## Requirements", after a Purpose.';
    return [report(prd, section.heading, issue, remedy, { cost: 0 })];
  },
};

export const openSpecRules = [missingScenario, misplacedRequirement, unmergedChange];
