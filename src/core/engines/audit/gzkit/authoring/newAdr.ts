import adrTemplate from '../../../../../../data/templates/versioned-adr.md.njk';
import type { NewFile } from '../../../../findings/finding';
import type { Project } from '../../../../project/project';
import { catalogOf } from '../../../../specs/gzkit';
import type { Adr } from '../../../../specs/gzkit/adr';
import { CHECKLIST } from '../../../../specs/gzkit/documents/checklist';
import { normalizeId, shortId, versionOf } from '../../../../specs/gzkit/ids';
import { ledgerOf } from '../../../../specs/gzkit/ledger';
import { compareNaturally } from '../../../../text/order';
import { folderOf, joinPath, stemOf } from '../../../../text/paths';
import { template } from '../../../../text/template';
import { dayOf } from '../../../../text/wording';
import { fieldsLike, headingLike, sectionsLike, withSlug, type NewSection } from './likeness';

export type VersionedKind = 'foundation' | 'feature';

/** Where gzkit keeps each kind. */
const KIND_FOLDERS = { foundation: 'foundation', feature: 'pre-release' };

const renderAdr = template(adrTemplate, 'markdown');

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

/** Laid out as the latest ADR of its kind is. That ADR's parent is its own, and is not copied. */
export function newVersionedAdr(project: Project, kind: VersionedKind, title: string): NewFile {
  const semver = nextVersion(project, kind);
  const id = withSlug(`ADR-${semver}`, title);
  const { adrs } = catalogOf(project);
  const model =
    adrs.findLast((adr) => adr.kind === kind) ?? adrs.findLast((adr) => adr.kind !== 'pool');
  const [folder = ''] = project.config().paths.adrs;
  const date = dayOf(project.host.now());
  return {
    path: joinPath(model ? folderLike(model, id, kind) : joinPath(folder, id), `${id}.md`),
    text: renderAdr({
      id,
      fields: fieldsLike(model?.file, { kind, semver, lane: 'lite', date }),
      heading: headingLike(model?.file, id, title),
      sections: withChecklist(sectionsLike(model?.file, ['Decision', 'Consequences'])),
    }),
  };
}

/** A heading such as "Completion Checklist" will not do: the audit reads no rows under it. */
function withChecklist(sections: readonly NewSection[]): NewSection[] {
  const role = 'Checklist';
  const own = sections.find(({ title }) => CHECKLIST.test(title));
  return own
    ? sections.map((section) => (section === own ? { ...own, role } : section))
    : [...sections, { title: role, role }];
}

/** The model's folder, with the new id and kind in place of the model's in each name. */
function folderLike(model: Adr, id: string, kind: VersionedKind): string {
  const { path } = model.file;
  const version = versionOf(normalizeId(stemOf(path)));
  const rename = (name: string): string => {
    if (model.kind !== kind && Object.values(KIND_FOLDERS).includes(name))
      return KIND_FOLDERS[kind];
    const named = normalizeId(name);
    if (versionOf(named) !== version) return name;
    return shortId(named) === named ? shortId(id) : id;
  };
  return folderOf(path).split('/').map(rename).join('/');
}
