import axes from '../../../../data/prd/axes.json';
import { unique } from '../../collections';
import { blocksOf, restoreBlocks } from '../../markdown/blocks';
import { requirementStyle, specKind, type PrdSettings } from '../../project/configSchema';
import { fileFacts } from '../../project/facts';
import type { Project } from '../../project/project';
import { isWithin, normalizePath } from '../../text/paths';
import type { Problem } from '../../text/problem';
import type { SourceFile } from '../../text/sourceFile';
import { fieldsOf, type PrdField } from './fields';
import type { State } from './sideInputs';
import { templatesOf, type Template } from './templates';

const cachedBlocksOf = fileFacts('PRD blocks', blocksOf);

/** The template name that says a file is no PRD. */
export const NO_TEMPLATE = 'none';

export interface Declarations extends PrdSettings {
  readonly overrides: string[];
  readonly problems: readonly Problem[];
}

/** The configuration's settings for a path: those of the longest matching entry win. */
export function settingsFor(project: Project, path: string): PrdSettings {
  const { files = {}, ...general } = project.config().settings.prd ?? {};
  return Object.entries(files)
    .filter(([folder]) => isWithin(normalizePath(folder), path))
    .sort(([a], [b]) => a.length - b.length)
    .reduce<PrdSettings>((settings, [, specific]) => ({ ...settings, ...specific }), general);
}

/** The file wins over `state.json`, which wins over the configuration. Overrides add up. */
export function declarationsOf(
  project: Project,
  file: SourceFile,
  state: State | undefined,
): Declarations {
  // Every review starts here, and parsing would be most of a later run's work.
  restoreBlocks(file, cachedBlocksOf(file, project.host));
  const configured = settingsFor(project, file.path);
  const { templates } = templatesOf(project);
  const fields = fieldsOf(file);
  const problems: Problem[] = [];

  function choose<Choice extends string>(
    label: string,
    field: PrdField | undefined,
    choices: readonly Choice[],
  ): Choice[] | undefined {
    return field?.value
      .split(/[,;]/)
      .map((word) => word.trim().toLowerCase())
      .filter((word) => word !== '' && (word !== 'none' || label !== 'axes'))
      .flatMap((word) => {
        const choice = choices.find((each) => each.toLowerCase() === word);
        const message = `"${label}" is not valid: "${word}" is not one of ${choices.join(', ')}.`;
        if (!choice) problems.push({ location: file.locate(field), message });
        return choice ?? [];
      });
  }

  const declaredAxes =
    choose('axes', fields.get('axes'), knownAxes(templates)) ?? state?.axes ?? configured.axes;
  return {
    ...configured,
    template:
      choose(
        'specwarden_template',
        fields.get('specwardentemplate'),
        templateNames(templates),
      )?.[0] ?? configured.template,
    specKind:
      choose('spec_kind', fields.get('speckind'), specKind.options)?.[0] ??
      state?.spec_kind ??
      configured.specKind,
    requirementStyle:
      choose('requirement_style', fields.get('requirementstyle'), requirementStyle.options)?.[0] ??
      configured.requirementStyle,
    axes: declaredAxes,
    overrides: [
      ...(fields.get('overrides')?.values ?? []),
      ...(state?.structure_overrides ?? []),
      ...(configured.overrides ?? []),
    ],
    problems,
  };
}

/** Faulty template files, and configured template or axis names that no template defines. */
export function settingProblems(project: Project): Problem[] {
  const { settings, locate } = project.config();
  const { templates, problems } = templatesOf(project);
  const entries = Object.entries(settings.prd?.files ?? {}).map(([path, each]) => ({
    at: ['prd', 'files', path],
    each,
  }));
  const unknownNames = (
    at: string[],
    names: readonly string[],
    known: readonly string[],
  ): Problem[] =>
    names
      .filter((name) => !known.includes(name))
      .map((name) => ({
        location: locate(at),
        message: `"${name}" is not one of ${known.join(', ')}.`,
      }));
  return [
    ...problems,
    ...[{ at: ['prd'], each: settings.prd ?? {} }, ...entries].flatMap(({ at, each }) => [
      ...unknownNames(
        [...at, 'template'],
        each.template === undefined ? [] : [each.template],
        templateNames(templates),
      ),
      ...unknownNames([...at, 'axes'], each.axes ?? [], knownAxes(templates)),
    ]),
  ];
}

function templateNames(templates: readonly Template[]): string[] {
  return unique([...templates.map(({ name }) => name), NO_TEMPLATE]);
}

function knownAxes(templates: readonly Template[]): string[] {
  return unique([
    ...Object.keys(axes),
    ...templates.flatMap(({ sections }) => sections.flatMap((entry) => entry.axes)),
  ]);
}
