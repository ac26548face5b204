import adrTemplate from '../../../../../data/templates/plain-adr.md.njk';
import { commonest, groupBy } from '../../../collections';
import type { NewFile } from '../../../findings/finding';
import { sectionsOf } from '../../../markdown/sections';
import type { Project } from '../../../project/project';
import { plainAdrsOf } from '../../../specs/plainAdr';
import { declaredFolders } from '../../../specs/plainAdr/discover';
import { formatOf, type AdrFormat } from '../../../specs/plainAdr/layout';
import { homeOf, recordPath } from '../../../specs/plainAdr/names';
import { readPlainAdr, type PlainAdr } from '../../../specs/plainAdr/plainAdr';
import { applyEdits, replace } from '../../../text/edit';
import { joinPath, stemOf } from '../../../text/paths';
import { SourceFile } from '../../../text/sourceFile';
import { template } from '../../../text/template';
import { dayOf, shortSlugOf } from '../../../text/wording';
import { REQUIRED_SECTIONS } from '../rules/sections';
import { setStatus } from './status';

/** A folder of plain ADRs, which may still be empty. */
export interface PlainSeries {
  readonly folder: string;
  readonly format: AdrFormat;
  readonly adrs: readonly PlainAdr[];
}

const TEMPLATE_NAMES = [
  'template.md',
  'adr-template.md',
  'templates/template.md',
  '0000-template.md',
];

/** How many of the latest records a new one takes after. */
const NEIGHBOURS = 5;
const NUMBERED_TITLE =
  /^(\[?(?:(?:[A-Z]{1,10}|adr|Decision|Record)[-_ ]){0,4}(?:ADR)?#?)(\d{1,8})(\]?[ .:—–-]{1,4})/;

const renderSkeleton = template(adrTemplate, 'markdown');

export function plainSeriesOf(project: Project): PlainSeries[] {
  const existing = [...groupBy(plainAdrsOf(project), ({ file }) => homeOf(file.path))].map(
    ([folder, adrs]) => ({
      folder,
      format: commonest(adrs.map(({ format }) => format)) ?? 'nygard',
      adrs,
    }),
  );
  const format = project.file('.log4brains.yml') ? 'log4brains' : 'nygard';
  return existing.length > 0
    ? existing
    : declaredFolders(project).map((folder) => ({ folder, format, adrs: [] }));
}

/** The start of the next file's name: the next number, padded like the last, or today's date. */
export function nextPrefix({ format, adrs }: PlainSeries, now: number): string {
  if (format === 'log4brains') return `${dayOf(now).replaceAll('-', '')}-`;
  const [last] = latestFirst(adrs);
  if (!last) return '0001-';
  const { prefix, digits, slug } = last.name;
  if (digits === undefined) return '';
  const joint =
    slug === ''
      ? '-'
      : stemOf(recordPath(last.file.path)).slice(prefix.length + digits.length, -slug.length);
  return prefix + String(Number(digits) + 1).padStart(digits.length, '0') + joint;
}

/** A new ADR, from the folder's own template if there is one. */
export function newPlainAdr(project: Project, series: PlainSeries, title: string): NewFile {
  const { folder, format } = series;
  const today = dayOf(project.host.now());
  const path = joinPath(
    folder,
    `${nextPrefix(series, project.host.now())}${shortSlugOf(title) || 'untitled'}.md`,
  );
  const prefix = series.adrs[0]?.name.prefix ?? '';
  const ownTemplate = [...TEMPLATE_NAMES, `${prefix}0000-template.md`]
    .map((name) => project.file(joinPath(folder, name)))
    .find(Boolean);
  const blank = new SourceFile(path, ownTemplate?.text ?? skeleton(series));
  const adr = readPlainAdr(blank)(formatOf(blank) ?? format);
  const isNygard = adr.format === 'nygard';
  const edits = [
    ...(adr.heading ? [replace(blank, adr.heading, numberingLike(series, adr) + title)] : []),
    ...(adr.status ? setStatus(adr, isNygard ? 'Proposed' : 'proposed') : []),
    ...(adr.date ? [replace(blank, adr.date, today)] : []),
  ];
  return { path, text: applyEdits(blank, edits) };
}

/** What goes before the title, such as "7. " or "ADR-007: ", as most of the latest records have it. */
function numberingLike({ adrs }: PlainSeries, { number, format }: PlainAdr): string {
  if (number === undefined) return '';
  const numberings = latestFirst(adrs)
    .slice(0, NEIGHBOURS)
    .flatMap(({ heading, number: own }) => {
      if (!heading) return [];
      const [, before = '', digits, after = ''] = NUMBERED_TITLE.exec(heading.text) ?? [];
      if (digits === undefined || Number(digits) !== own) return '';
      return before + String(number).padStart(digits.length, '0') + after;
    });
  return commonest(numberings) ?? (format === 'nygard' ? `${number}. ` : '');
}

function latestFirst(adrs: readonly PlainAdr[]): PlainAdr[] {
  return adrs.toSorted((a, b) => (a.number ?? 0) - (b.number ?? 0)).reverse();
}

/** TITLE, STATUS and DATE stay as placeholders, to be filled in as a project's own template is. */
function skeleton({ format, adrs }: PlainSeries): string {
  const own = format === 'own' ? sharedSections(latestFirst(adrs).slice(0, NEIGHBOURS)) : [];
  const layout = format === 'own' ? 'nygard' : format;
  const required = REQUIRED_SECTIONS[layout === 'nygard' ? layout : 'madr'].map(([name]) => name);
  return renderSkeleton({ format: layout, sections: own.length > 0 ? own : required });
}

/** The sections that most of these records have, other than those that the skeleton begins with. */
function sharedSections(adrs: readonly PlainAdr[]): string[] {
  const titles = adrs.flatMap(({ file, heading }) =>
    sectionsOf(file)
      .filter((section) => section.heading.depth === 2 && section.heading !== heading)
      .map(({ title }) => title),
  );
  return [...groupBy(titles, (title) => title)]
    .filter(([title, { length }]) => length > adrs.length / 2 && !/^(?:status|date)$/i.test(title))
    .map(([title]) => title);
}
