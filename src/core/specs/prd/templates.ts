import * as z from 'zod';
import builtIn from '../../../../data/prd/templates.json';
import { lazy, memoize } from '../../memoize';
import { requirementStyle, specKind } from '../../project/configSchema';
import type { Project } from '../../project/project';
import { readJson } from '../../text/json';
import { normalizePath } from '../../text/paths';
import type { Problem } from '../../text/problem';
import type { SourceFile } from '../../text/sourceFile';
import { matchesGlob } from './patterns';

const names = z.array(z.string().min(1)).default([]);
const flag = (meaning: string): z.ZodDefault<z.ZodBoolean> =>
  z.boolean().default(false).describe(meaning);

const role = z.enum([
  'information',
  'problem',
  'goals',
  'personas',
  'experience',
  'stakeholders',
  'solution',
  'requirements',
  'qualities',
  'scenarios',
  'risks',
  'questions',
  'exclusions',
  'traceability',
  'aliases',
  'references',
]);

const catalogueEntry = z.strictObject({
  name: z.string().min(1),
  aliases: names.describe('Other names that are just as right, such as translations.'),
  nearNames: names.describe('Wrong names that mean this section.'),
  required: flag('Whether every PRD must have it.'),
  role: role.optional().describe('What it holds, which switches on the checks for that content.'),
  axes: names.describe('It belongs only when one of these axes fires.'),
  kinds: z.array(specKind).optional().describe('It is allowed only in these kinds of spec.'),
});

const signature = z
  .strictObject({
    path: z.string().optional().describe('From the root of the project.'),
    title: z.string().optional(),
    headings: names,
    without: names.describe('Headings that must not be there.'),
    labels: names.describe('Words that begin a line, before a colon.'),
    frontMatter: z.record(z.string(), z.string()).default({}),
  })
  .describe('All must match. In a pattern, * is any text and # is a number.');

/** A PRD template. The built-in ones and a team's own are the same kind of data. */
export const templateSchema = z.strictObject({
  $schema: z.string().optional(),
  name: z.string().min(1),
  recognise: z.array(signature).default([]).describe('Any one of these identifies the template.'),
  sections: z.array(catalogueEntry).describe('In their canonical order.'),
  missingSection: z.enum(['blocker', 'major']).default('blocker'),
  onlyTheseSections: flag('Whether any other section needs an approved override.'),
  lifecycle: flag('Whether the rules for drafts, versions and changelogs apply.'),
  formatHygiene: flag('Whether hard wraps, bold headings and unlinked references are faults.'),
  specKind: specKind.optional().describe('The kind of a PRD that declares none.'),
  requirementStyle: requirementStyle.default('free'),
  priorities: flag('Whether each FR needs P0, P1 or P2.'),
  nestedCriteria: flag('Whether each FR needs numbered acceptance criteria under it.'),
  openMarker: z.string().optional().describe('The words that mark something as unresolved.'),
  namedRequirements: z
    .strictObject({
      heading: z.string(),
      scenario: z.string().describe('The heading of a scenario. Each requirement needs one.'),
      under: names.describe('The sections that requirements may stand in.'),
      withdrawnUnder: names.describe('Sections that only name requirements, to remove them.'),
    })
    .optional()
    .describe('Set when each requirement is a heading with a name, and has no id.'),
  stories: z
    .strictObject({
      heading: z.string(),
      translations: names.describe('The same heading in other languages.'),
      criteria: names.describe("The headings or labels that open a story's criteria."),
      priorities: flag('Whether each story needs a priority.'),
      areRequirements: flag(
        'Whether stories are the numbered requirements, worded in their criteria.',
      ),
    })
    .optional(),
});

export type Template = z.infer<typeof templateSchema>;
export type CatalogueEntry = z.infer<typeof catalogueEntry>;
export type Role = z.infer<typeof role>;

export const builtInTemplates = lazy((): readonly Template[] =>
  z.array(templateSchema).parse(builtIn),
);

export function builtInTemplate(name: 'spec-author' | 'free-form'): Template {
  const template = builtInTemplates().find((each) => each.name === name);
  if (!template) throw new Error(`the ${name} template is missing`);
  return template;
}

export function isStoryHeading({ stories }: Template, title: string): boolean {
  return (
    stories !== undefined &&
    [stories.heading, ...stories.translations].some((glob) => matchesGlob(glob, title))
  );
}

const readTemplate = memoize((file: SourceFile) => readJson(file, templateSchema));

/** The team's own templates come first, so that they win over a built-in one that also fits. */
export const templatesOf = memoize(
  (project: Project): { templates: readonly Template[]; problems: Problem[] } => {
    const { settings, locate } = project.config();
    const readings = (settings.prd?.templates ?? []).map((path, index) => {
      const file = project.file(normalizePath(path));
      const missing = {
        location: locate(['prd', 'templates', index]),
        message: `There is no template file ${path}.`,
      };
      return file ? readTemplate(file) : { value: undefined, problems: [missing] };
    });
    return {
      templates: [...readings.flatMap(({ value }) => value ?? []), ...builtInTemplates()],
      problems: readings.flatMap(({ problems }) => problems),
    };
  },
);
