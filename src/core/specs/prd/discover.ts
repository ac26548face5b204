import { isListed, isNotInUse } from '../../project/documents';
import { fileFacts } from '../../project/facts';
import type { Project } from '../../project/project';
import type { SourceFile } from '../../text/sourceFile';
import { NO_TEMPLATE, settingsFor } from './declarations';
import { fieldsOf } from './fields';
import { isFreeFormPrd, recognise } from './recognise';
import { builtInTemplates, templatesOf } from './templates';

interface PrdSigns {
  readonly declaredTemplate: string | undefined;
  readonly looksLikePrd: boolean;
}

const signsOf = fileFacts('PRD signs', (file): PrdSigns => ({
  declaredTemplate: /specwarden[ _-]?template/i.test(file.text)
    ? fieldsOf(file).get('specwardentemplate')?.value.toLowerCase()
    : undefined,
  looksLikePrd:
    !isNotInUse(file.path) &&
    (recognise(file, builtInTemplates()) !== undefined || isFreeFormPrd(file)),
}));

/** The files that the project lists as PRDs, that declare a template, or that look like a PRD. */
export function findPrds(paths: readonly string[], project: Project): SourceFile[] {
  const listed = project.config().settings.paths?.prds;
  const ownTemplates = templatesOf(project).templates.filter(
    (template) => !builtInTemplates().includes(template),
  );
  const fitsOwnTemplate = (file: SourceFile): boolean =>
    ownTemplates.length > 0 &&
    recognise(file, ownTemplates) !== undefined &&
    !isNotInUse(file.path);

  function isPrd(file: SourceFile | undefined): file is SourceFile {
    if (!file) return false;
    const { declaredTemplate, looksLikePrd } = signsOf(file, project.host);
    if (declaredTemplate !== undefined) return declaredTemplate !== NO_TEMPLATE;
    return (
      (looksLikePrd || isListed(listed, file.path) || fitsOwnTemplate(file)) &&
      settingsFor(project, file.path).template !== NO_TEMPLATE
    );
  }
  return paths.map((path) => project.file(path)).filter(isPrd);
}
