/** New versioned ADRs and briefs, laid out as the project's latest ones are. */

import type { NewFile } from '../../../../findings/finding';
import { fieldValue, frontMatterOf } from '../../../../markdown/frontMatter';
import { blocksUnder, sectionsOf } from '../../../../markdown/sections';
import type { Project } from '../../../../project/project';
import { catalogOf } from '../../../../specs/gzkit';
import type { Adr } from '../../../../specs/gzkit/adr';
import { CHECKLIST } from '../../../../specs/gzkit/documents/checklist';
import { findIds, normalizeId, shortId, versionOf } from '../../../../specs/gzkit/ids';
import { ledgerOf } from '../../../../specs/gzkit/ledger';
import { insert, insertParagraphs, type TextEdit } from '../../../../text/edit';
import { compareNaturally } from '../../../../text/order';
import { folderOf, joinPath, stemOf } from '../../../../text/paths';
import type { SourceFile } from '../../../../text/sourceFile';
import { dayOf, slugOf } from '../../../../text/wording';

export type VersionedKind = 'foundation' | 'feature';

/** The next version that no file or ledger row has ever used. */
export function nextVersion(project: Project, kind: VersionedKind): string {
  const ids = [
    ...catalogOf(project).adrs.map(({ id }) => id),
    ...ledgerOf(project).adrLanes.keys(),
  ];
  const latest = ids
    .flatMap((id) => versionOf(id) ?? [])
    .filter((version) => version.startsWith('0.0.') === (kind === 'foundation'))
    .sort(compareNaturally)
    .at(-1);
  const [major = 0, minor = 0, patch = 0] = latest?.split('.').map(Number) ?? [];
  return kind === 'foundation' ? `0.0.${patch + 1}` : `${major}.${minor + 1}.0`;
}

export function newVersionedAdr(project: Project, kind: VersionedKind, title: string): NewFile {
  const version = nextVersion(project, kind);
  const id = withSlug(`ADR-${version}`, title);
  const { adrs } = catalogOf(project);
  const model = (
    adrs.findLast((adr) => adr.kind === kind) ?? adrs.findLast((adr) => adr.kind !== 'pool')
  )?.file;
  const [folder = ''] = project.config().paths.adrs;
  const inherited = (key: string): string | undefined =>
    model && fieldValue(frontMatterOf(model), key);
  const fields = {
    id,
    status: 'Draft',
    semver: inherited('semver') && version,
    lane: inherited('lane') && 'lite',
    parent: inherited('parent'),
    date: inherited('date') && dayOf(project.host.now()),
  };
  return {
    path: model ? pathLike(model, id) : joinPath(folder, `${id}/${id}.md`),
    text: record(
      fields,
      `ADR-${version}: ${title}`,
      sectionsLike(
        model,
        new Map(['Decision', 'Consequences', 'Checklist'].map((name) => [name, ''])),
      ),
    ),
  };
}

/** The brief, and the row that the ADR's checklist gets for it. */
export function newBrief(
  project: Project,
  adr: Adr,
  title: string,
): { brief: NewFile; row: TextEdit } {
  const catalog = catalogOf(project);
  const version = versionOf(adr.id);
  const siblings = catalog.briefs().filter(({ id }) => versionOf(id) === version);
  const rows = blocksUnder(adr.file, CHECKLIST).filter(
    ({ kind, depth }) => kind === 'item' && depth === 1,
  );
  const known = [
    ...siblings.map(({ id }) => id),
    ...ledgerOf(project).obpis.keys(),
    ...rows.flatMap(({ text }) => findIds(text).map(({ id }) => id)),
  ];
  const taken = known
    .filter((id) => id.startsWith('OBPI-') && versionOf(id) === version)
    .map((id) => Number(shortId(id).split('-').at(-1)));
  const item = Math.max(0, ...taken) + 1;
  const number = `${version}-${String(item).padStart(2, '0')}`;
  const id = withSlug(`OBPI-${number}`, title);

  const model = (siblings.at(-1) ?? catalog.briefs().at(-1))?.file;
  const has = (key: string): boolean => model !== undefined && frontMatterOf(model).fields.has(key);
  const lane = has('lane') ? (fieldValue(frontMatterOf(adr.file), 'lane') ?? 'lite') : undefined;
  const bodies = new Map([
    ['Allowed Paths', ''],
    [
      'Acceptance Criteria',
      `\n\n- [ ] REQ-${number}-01: What must hold, in a sentence that a test can prove.`,
    ],
    ['Evidence', '\n\n### Implementation Summary\n\n### Key Proof'],
  ]);
  const sections = sectionsLike(model, bodies);
  const folder = siblings[0]
    ? folderOf(siblings[0].file.path)
    : joinPath(folderOf(adr.file.path), 'obpis');
  const fields = {
    id,
    parent: catalog.adrId(adr),
    item: has('item') ? String(item) : undefined,
    lane,
    status: 'Draft',
  };
  return {
    brief: {
      path: joinPath(folder, `${id}.md`),
      text: record(fields, `OBPI-${number}: ${title}`, sections),
    },
    row: addRow(adr.file, rows.at(-1)?.end, `- [ ] OBPI-${number}: ${title}`),
  };
}

function addRow(file: SourceFile, lastRowEnd: number | undefined, row: string): TextEdit {
  const heading = sectionsOf(file).find(({ title }) => CHECKLIST.test(title))?.heading;
  if (lastRowEnd !== undefined) return insert(file, file.lineAt(lastRowEnd).end, `\n${row}`);
  return heading
    ? insert(file, file.lineAt(heading.end).end, `\n\n${row}`)
    : insertParagraphs(file, undefined, `## Checklist\n\n${row}`);
}

/** Ids are read only in ASCII. */
function withSlug(id: string, title: string): string {
  return [
    id,
    slugOf(
      title
        .normalize('NFD')
        .replace(/\p{M}/gu, '')
        .replace(/[^ -~]/g, ' '),
    ),
  ]
    .filter(Boolean)
    .join('-');
}

/** The model's sections, plus any essential ones that it lacks. Only essential ones get a body. */
function sectionsLike(
  model: SourceFile | undefined,
  essential: ReadonlyMap<string, string>,
): string[] {
  const sections = (model ? sectionsOf(model) : [])
    .filter(({ heading }) => heading.depth === 2)
    .map(({ title }) => ({ title, body: '' }));
  for (const [name, body] of essential) {
    const alike = sections.filter(({ title }) => title.toLowerCase().includes(name.toLowerCase()));
    const nearest = alike.find(({ title }) => title.length === name.length) ?? alike[0];
    if (nearest) nearest.body = body;
    else sections.push({ title: name, body });
  }
  return sections.map(({ title, body }) => `## ${title}${body}`);
}

/** The model's path, with the new id in place of the old one in each name. */
function pathLike({ path }: SourceFile, id: string): string {
  const version = versionOf(normalizeId(stemOf(path)));
  const folders = folderOf(path)
    .split('/')
    .map((name) => {
      const named = normalizeId(name);
      if (versionOf(named) !== version) return name;
      return shortId(named) === named ? shortId(id) : id;
    });
  return joinPath(folders.join('/'), `${id}.md`);
}

function record(
  fields: Readonly<Record<string, string | undefined>>,
  title: string,
  sections: readonly string[],
): string {
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${value}`,
  );
  return `${[['---', ...lines, '---'].join('\n'), `# ${title}`, ...sections].join('\n\n')}\n`;
}
