import { memoize, remember } from '../../memoize';
import type { Project } from '../../project/project';
import type { SourceFile } from '../../text/sourceFile';
import { declarationsOf, type Declarations } from './declarations';
import { Prd } from './prd';
import { recognise } from './recognise';
import { findState, readState } from './sideInputs';
import { builtInTemplate, builtInTemplates, templatesOf, type Template } from './templates';

/** Reads a file as a PRD, in the template that it declares or fits. Needs no git history. */
export function prdOf(
  project: Project,
  file: SourceFile,
  declared: Declarations = findDeclarations(project, file),
): Prd {
  return readPrd(file, chooseTemplate(project, file, declared), declared.overrides);
}

const cacheOf = memoize<SourceFile, (template: Template) => Map<string, Prd>>(() =>
  memoize(() => new Map()),
);

/** Cached, so that earlier versions are not read again on each edit of the current one. */
export function readPrd(file: SourceFile, template: Template, overrides: readonly string[]): Prd {
  return remember(
    cacheOf(file)(template),
    overrides.join('\n'),
    () => new Prd(file, template, overrides),
  );
}

/** Reads a file in a built-in template, whatever the project declares. */
export function readAs(name: 'spec-kit' | 'kiro' | 'openspec', file: SourceFile): Prd {
  const versions = builtInTemplates().filter((template) => template.name === name);
  return readPrd(
    file,
    recognise(file, versions) ?? versions.at(-1) ?? builtInTemplate('free-form'),
    [],
  );
}

function findDeclarations(project: Project, file: SourceFile): Declarations {
  const stateFile = findState(project, file.path);
  return declarationsOf(project, file, stateFile && readState(stateFile).value);
}

function chooseTemplate(project: Project, file: SourceFile, declared: Declarations): Template {
  const { templates } = templatesOf(project);
  const named = templates.filter(({ name }) => name === declared.template);
  // Several versions of a template may share a name. The last is the default.
  return (
    recognise(file, named) ??
    named.at(-1) ??
    recognise(file, templates) ??
    builtInTemplate('free-form')
  );
}
