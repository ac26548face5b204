import { distance } from 'fastest-levenshtein';
import { wordsOf } from '../../markdown/prose';
import { allSectionsOf, sectionsOf, type Section } from '../../markdown/sections';
import { memoize } from '../../memoize';
import type { Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import { oneLine } from '../../text/wording';
import { isStoryHeading, type CatalogueEntry, type Template } from './templates';

/** A top-level section of a PRD, with the entry that it matches in the template's catalogue. */
export interface PrdSection extends Section, Span {
  /** The title without notes such as "(mandatory)". */
  readonly name: string;
  readonly entry: CatalogueEntry | undefined;
  /** `near` means that the section matches a catalogue entry, but is misnamed. */
  readonly naming: 'right' | 'approved' | 'near' | 'unknown';
}

const NOTE =
  /\s?(?:\((?:mandatory|optional|include if[^()]*|formerly[^()]*|renamed to[^()]*)\)|\[(?:deprecated|removed)[^[\]]*\])$/i;
const FORMER_NAME = /\(formerly ["“]?([^"”()]+)/i;

/** The level-2 sections, plus catalogue sections that were written at another level. */
export function readOutline(
  file: SourceFile,
  template: Template,
  overrides: readonly string[],
): PrdSection[] {
  const candidates = sectionsWithRequired(file, template).map((section) => {
    const name = section.title.replace(NOTE, '');
    const entry = entryNamed(template, name);
    return { section, name, entry, isTop: section.heading.depth === 2 };
  });
  const topLevelEntries = new Set(
    candidates.filter(({ isTop }) => isTop).map(({ entry }) => entry),
  );
  const chosen = candidates.filter(
    ({ isTop, entry }) =>
      isTop ||
      (entry && !topLevelEntries.has(entry) && !template.onlyTheseSections) ||
      (entry?.required && !topLevelEntries.has(entry)),
  );

  const unused = new Set(
    template.sections.filter((entry) => !chosen.some((candidate) => candidate.entry === entry)),
  );
  return chosen.map(({ section, name, entry }) => {
    // "Requirement 1" is one letter from "Requirements", but is no misnamed section.
    const free = isStoryHeading(template, name) ? [] : [...unused];
    const match = entry
      ? { entry, naming: 'right' as const }
      : matchEntry(section.title, name, free, overrides);
    if (match.entry) unused.delete(match.entry);
    const span = {
      start: file.lineAt(section.heading.start).start,
      end: (section.blocks.at(-1) ?? section.heading).end,
    };
    return { ...section, ...span, ...match, name };
  });
}

/** A heading such as "需求 (Requirements)" gives its name in two languages. */
function entryNamed(template: Template, name: string): CatalogueEntry | undefined {
  const names = /\P{ASCII}/u.test(name) ? name.split(/[()（）/]/) : [];
  return [name, ...names].map((each) => entriesByName(template).get(nameKey(each))).find(Boolean);
}

/** A bold line counts as the heading of a required section that no real heading names. */
function sectionsWithRequired(file: SourceFile, template: Template): readonly Section[] {
  const entryOf = ({ topic }: Section): CatalogueEntry | undefined =>
    entriesByName(template).get(nameKey(topic));
  const headed = new Set(sectionsOf(file));
  const named = new Set([...headed].map(entryOf));
  if (template.sections.every((entry) => !entry.required || named.has(entry))) return [...headed];
  return allSectionsOf(file).filter(
    (section) =>
      headed.has(section) || (entryOf(section)?.required && !named.has(entryOf(section))),
  );
}

function matchEntry(
  title: string,
  name: string,
  unused: readonly CatalogueEntry[],
  overrides: readonly string[],
): Pick<PrdSection, 'entry' | 'naming'> {
  const near = unused.find((entry) => isNearName(name, entry));
  // An override is free text: it approves any name in it, and may also name the catalogue entry.
  const override = overrides.find(
    (text) => mentions(text, name) && !unused.some((entry) => isOnlyWithin(text, name, entry.name)),
  );
  if (override !== undefined)
    return {
      entry: unused.find((entry) => mentions(override, entry.name)) ?? near,
      naming: 'approved',
    };

  const former = unused.find((entry) => isSameName(entry.name, FORMER_NAME.exec(title)?.[1] ?? ''));
  if (former) return { entry: former, naming: 'approved' };
  return { entry: near, naming: near ? 'near' : 'unknown' };
}

/** "Goals" is not approved by an override that merely names "Goals & Success Metrics". */
function isOnlyWithin(text: string, name: string, longer: string): boolean {
  return (
    mentions(text, longer) &&
    !normalizeWords(text).replace(normalizeWords(longer), ' ').includes(normalizeWords(name))
  );
}

function isNearName(name: string, entry: CatalogueEntry): boolean {
  const typed = normalizeWords(name);
  const [own, ...others] = [entry.name, ...entry.aliases, ...entry.nearNames].map(normalizeWords);
  // One word, such as "Summary", is part of too many other names.
  const phrases = entry.nearNames.filter((each) => wordsOf(each).length > 1);
  const telling = [entry.name, ...entry.aliases, ...phrases].map(normalizeWords);
  if (own === undefined || typed.trim() === '') return false;
  // "Non-Functional Requirements" is a few letters from its opposite.
  if (/ non ?/.test(typed) !== / non ?/.test(own)) return others.includes(typed);
  return (
    others.includes(typed) ||
    distance(typed, own) <= own.length / 6 ||
    (entry.required && telling.some((each) => typed.includes(each))) ||
    (own.includes(typed) && wordsOf(name).length > 1)
  );
}

export function isSameName(a: string, b: string): boolean {
  return nameKey(a) === nameKey(b);
}

export function nameKey(name: string): string {
  return oneLine(name).toLowerCase();
}

const entriesByName = memoize(
  ({ sections }: Template) =>
    new Map(
      sections.flatMap((entry) =>
        [entry.name, ...entry.aliases].map((name) => [nameKey(name), entry] as const),
      ),
    ),
);

/** Whether a text contains a name as whole words. Ignores "&" and "and". */
export function mentions(text: string, name: string): boolean {
  return normalizeWords(name).trim() !== '' && normalizeWords(text).includes(normalizeWords(name));
}

function normalizeWords(text: string): string {
  return ` ${wordsOf(text)
    .filter((word) => word !== 'and')
    .join(' ')} `;
}
