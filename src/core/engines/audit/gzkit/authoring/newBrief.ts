import briefTemplate from '../../../../../../data/templates/brief.md.njk';
import type { Fix, NewFile } from '../../../../findings/finding';
import { fieldValue, frontMatterOf } from '../../../../markdown/frontMatter';
import { lazy } from '../../../../memoize';
import type { Project } from '../../../../project/project';
import { catalogOf } from '../../../../specs/gzkit';
import type { Adr } from '../../../../specs/gzkit/adr';
import { shortId, versionOf } from '../../../../specs/gzkit/ids';
import type { ObpiLink } from '../../../../specs/gzkit/linkage';
import { folderOf, joinPath } from '../../../../text/paths';
import { template } from '../../../../text/template';
import { fieldsLike, headingLike, sectionsLike, withSlug } from './likeness';
import { isObpiId, numberOf, titleOfWork, type PlannedWork } from './plannedWork';

/** The wording of a new brief's first REQ, which its author is to replace. */
export const FIRST_REQ_TEXT = 'What must hold, in a sentence that a test can prove.';

const renderBrief = template(briefTemplate, 'markdown');

/** Laid out as the ADR's latest brief is, or else the project's. */
export function newBrief(
  project: Project,
  adr: Adr,
  work: Pick<PlannedWork, 'id' | 'title'>,
): NewFile {
  const catalog = catalogOf(project);
  // A slug that the checklist or the ledger has given is part of the id.
  const id = work.id === shortId(work.id) ? withSlug(work.id, work.title) : work.id;
  const siblings = catalog.briefs().filter((brief) => versionOf(brief.id) === versionOf(adr.id));
  const model = (siblings.at(-1) ?? catalog.briefs().at(-1))?.file;
  const folder = siblings[0]
    ? folderOf(siblings[0].file.path)
    : joinPath(folderOf(adr.file.path), 'obpis');
  const lane = fieldValue(frontMatterOf(adr.file), 'lane') ?? 'lite';
  return {
    path: joinPath(folder, `${id}.md`),
    text: renderBrief({
      id,
      parent: catalog.adrId(adr),
      fields: fieldsLike(model, { item: String(numberOf(id)), lane }),
      heading: headingLike(model, id, work.title),
      sections: sectionsLike(model, ['Allowed Paths', 'Acceptance Criteria', 'Evidence']),
      requirement: { id: `${shortId(id).replace('OBPI', 'REQ')}-01`, text: FIRST_REQ_TEXT },
    }),
  };
}

/** The brief is laid out only if the fix is asked for, since that parses the ADR and the model. */
export function writeBriefFix(project: Project, adr: Adr, link: ObpiLink): Fix | undefined {
  if (!isObpiId(link.id)) return undefined;
  const brief = lazy(() => newBrief(project, adr, { id: link.id, title: titleOfWork(adr, link) }));
  return {
    title: `Write the brief for ${shortId(link.id)}`,
    get create() {
      return brief();
    },
  };
}
