/** D3: do the sections have the catalogue's names, or approved ones? */

import { anchorOf } from '../../../markdown/plainText';
import { find, findAll, wholeOf } from '../../../markdown/prose';
import { mentions, type PrdSection } from '../../../specs/prd/outline';
import type { Prd } from '../../../specs/prd/prd';
import type { CatalogueEntry } from '../../../specs/prd/templates';
import { replace } from '../../../text/edit';
import { needsEnglishHeadings } from './coverage';
import { CHANGE_HEADING } from './openSpec';
import { fixWith, MINOR, report, type TextRule } from './prdRule';

/** Harmless, unless the catalogue is closed or a tool looks for the exact heading, as OpenSpec does. */
function onlyAddsWords({ template }: Prd, name: string, entry: CatalogueEntry): boolean {
  return (
    !template.onlyTheseSections &&
    !template.namedRequirements &&
    [entry.name, ...entry.aliases].some((each) => mentions(name, each))
  );
}

const misnamedSection: TextRule = {
  id: 'prd/misnamed-section',
  dimension: 'D3',
  severity: MINOR,
  summary: "A section's name has drifted from the catalogue's.",
  advice: "Use the catalogue's name, or list yours under prd.overrides.",
  check: ({ prd }) =>
    prd.sections.flatMap(({ naming, entry, heading, name }) => {
      if (naming !== 'near' || !entry || onlyAddsWords(prd, name, entry)) return [];
      // `prd/unmerged-change` reports it, and a new name would put removed requirements in force.
      if (CHANGE_HEADING.test(name)) return [];
      const words = find(heading, /\p{L}(?:(?!\s{0,9}<!--).)*/u) ?? heading;
      const links = findAll(
        wholeOf(prd.file),
        new RegExp(`(?<=\\]\\(#)${anchorOf(heading.text)}(?=\\))`, 'g'),
      );
      const renamed = heading.text.replace(prd.file.slice(words), entry.name);
      const rename = fixWith(
        `Rename to "${entry.name}"`,
        replace(prd.file, words, entry.name),
        ...links.map((link) => replace(prd.file, link, anchorOf(renamed))),
      );
      return report(
        prd,
        words,
        `The catalogue calls "${name}" "${entry.name}".`,
        'Rename it, or approve the name under "overrides".',
        { ...rename, cost: 0.1 },
      );
    }),
};

const unknownSection: TextRule = {
  id: 'prd/unknown-section',
  dimension: 'D3',
  severity: MINOR,
  summary: 'A section is neither in the catalogue nor approved.',
  advice: 'Move its content into a known section, or list it under prd.overrides.',
  appliesTo: ({ prd }) => prd.template.onlyTheseSections,
  needs: needsEnglishHeadings,
  check: ({ prd }) =>
    prd.sections
      .filter(
        (section) =>
          section.naming === 'unknown' &&
          !isInAliasTable(prd, section) &&
          !/\[(?:deprecated|removed)|\(renamed to/i.test(section.title),
      )
      .map(({ heading, name }) => {
        const remedy = /^acceptance criteria$/i.test(name)
          ? 'Put each criterion under its FR.'
          : 'Move its content into a section of the catalogue, or approve the name under "overrides".';
        return report(
          prd,
          heading,
          `"${name}" is not a section of the ${prd.template.name} catalogue.`,
          remedy,
          { cost: 0.2 },
        );
      }),
};

export function isInAliasTable(prd: Prd, { name }: PrdSection): boolean {
  return prd.section('aliases')?.blocks.some(({ text }) => mentions(text, name)) === true;
}

export const namingRules = [misnamedSection, unknownSection];
