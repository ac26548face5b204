import { reusingMap } from '../../memoize';
import { isListed, isNotInUse } from '../../project/documents';
import { fileFacts } from '../../project/facts';
import type { Project } from '../../project/project';
import { compareText } from '../../text/order';
import type { SourceFile } from '../../text/sourceFile';
import { NO_TEMPLATE, settingsFor } from './declarations';
import { fieldsOf } from './fields';
import { isFreeFormPrd, recognise } from './recognise';
import { filesOf } from './split';
import { findSplitPrds } from './splitFolders';
import { builtInTemplates, templatesOf } from './templates';

interface PrdSigns {
  readonly declaredTemplate: string | undefined;
  readonly looksLikePrd: boolean;
}

/** A finished change of OpenSpec. Its requirements live on, and are checked, under `openspec/specs`. */
const ARCHIVED_CHANGE = /(?:^|\/)openspec\/changes\/archive\//;

const signsOf = fileFacts('PRD signs', (file): PrdSigns => ({
  declaredTemplate: /specwarden[ _-]?template/i.test(file.text)
    ? fieldsOf(file).get('specwardentemplate')?.value.toLowerCase()
    : undefined,
  looksLikePrd:
    !isNotInUse(file.path) &&
    !ARCHIVED_CHANGE.test(file.path) &&
    (recognise(file, builtInTemplates()) !== undefined || isFreeFormPrd(file)),
}));

const mapSigns = reusingMap<SourceFile, boolean>();

/**
 * The files that the project lists as PRDs, that declare a template, or that look like a PRD.
 * The files of a split PRD come as one.
 */
export function findPrds(paths: readonly string[], project: Project): SourceFile[] {
  const listed = project.config().settings.paths?.prds;
  const ownTemplates = templatesOf(project).templates.filter(
    (template) => !builtInTemplates().includes(template),
  );
  const fitsOwnTemplate = (file: SourceFile): boolean =>
    ownTemplates.length > 0 &&
    recognise(file, ownTemplates) !== undefined &&
    !isNotInUse(file.path);

  function isRuledOut(file: SourceFile): boolean {
    const { declaredTemplate } = signsOf(file, project.host);
    return (declaredTemplate ?? settingsFor(project, file.path).template) === NO_TEMPLATE;
  }
  function hasSigns(file: SourceFile): boolean {
    const { declaredTemplate, looksLikePrd } = signsOf(file, project.host);
    return declaredTemplate !== undefined || looksLikePrd;
  }
  const isWhole = (file: SourceFile): boolean => hasSigns(file) || fitsOwnTemplate(file);

  const splits = findSplitPrds(paths, project, { isWhole, isRuledOut });
  const inSplits = new Set(splits.flatMap(filesOf));
  const files = project.filesAt(paths);
  const signs = mapSigns(project.host, files, hasSigns);
  const singles = files
    .filter(
      (file, index) =>
        signs[index] === true || fitsOwnTemplate(file) || isListed(listed, file.path),
    )
    .filter((file) => !inSplits.has(file) && !isRuledOut(file));
  return [...singles, ...splits].sort((a, b) => compareText(a.path, b.path));
}
