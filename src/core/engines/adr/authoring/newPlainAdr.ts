import adrTemplate from '../../../../../data/templates/plain-adr.md.njk';
import { commonest, groupBy } from '../../../collections';
import type { NewFile } from '../../../findings/finding';
import type { Project } from '../../../project/project';
import { plainAdrsOf } from '../../../specs/plainAdr';
import { declaredFolders } from '../../../specs/plainAdr/discover';
import { formatOf, type AdrFormat } from '../../../specs/plainAdr/layout';
import { readPlainAdr, type PlainAdr } from '../../../specs/plainAdr/plainAdr';
import { applyEdits, replace } from '../../../text/edit';
import { folderOf, joinPath, stemOf } from '../../../text/paths';
import { SourceFile } from '../../../text/sourceFile';
import { template } from '../../../text/template';
import { dayOf, slugOf } from '../../../text/wording';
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

const renderSkeleton = template(adrTemplate, 'markdown');

export function plainSeriesOf(project: Project): PlainSeries[] {
  const existing = [...groupBy(plainAdrsOf(project), ({ file }) => folderOf(file.path))].map(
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
  const last = adrs.toSorted((a, b) => (a.number ?? 0) - (b.number ?? 0)).at(-1);
  if (!last) return '0001-';
  const { prefix, digits, slug } = last.name;
  if (digits === undefined) return '';
  const joint =
    slug === '' ? '-' : stemOf(last.file.path).slice(prefix.length + digits.length, -slug.length);
  return prefix + String(Number(digits) + 1).padStart(digits.length, '0') + joint;
}

/** A new ADR, from the folder's own template if there is one. */
export function newPlainAdr(project: Project, series: PlainSeries, title: string): NewFile {
  const { folder, format } = series;
  const today = dayOf(project.host.now());
  const path = joinPath(
    folder,
    `${nextPrefix(series, project.host.now())}${slugOf(title) || 'untitled'}.md`,
  );
  const prefix = series.adrs[0]?.name.prefix ?? '';
  const ownTemplate = [...TEMPLATE_NAMES, `${prefix}0000-template.md`]
    .map((name) => project.file(joinPath(folder, name)))
    .find(Boolean);
  const blank = new SourceFile(
    path,
    ownTemplate?.text ?? skeleton(format === 'own' ? 'nygard' : format),
  );
  const adr = readPlainAdr(blank)(formatOf(blank) ?? format);
  const isNygard = adr.format === 'nygard';
  const edits = [
    ...(adr.heading
      ? [
          replace(
            blank,
            adr.heading,
            isNygard && adr.number !== undefined ? `${adr.number}. ${title}` : title,
          ),
        ]
      : []),
    ...(adr.status ? setStatus(adr, isNygard ? 'Proposed' : 'proposed') : []),
    ...(adr.date ? [replace(blank, adr.date, today)] : []),
  ];
  return { path, text: applyEdits(blank, edits) };
}

/** TITLE, STATUS and DATE stay as placeholders, to be filled in as a project's own template is. */
function skeleton(format: AdrFormat): string {
  const sections = REQUIRED_SECTIONS[format === 'nygard' ? format : 'madr'].map(([name]) => name);
  return renderSkeleton({ format, sections });
}
