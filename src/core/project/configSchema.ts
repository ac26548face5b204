import * as z from 'zod';

const projectPath = z.string().regex(/^(?![\\/]|[A-Za-z]:)(?!(?:.*[\\/])?\.\.(?:[\\/]|$))/, {
  error: 'expected a path inside the project, relative to its root',
});

const words = z.array(z.string().min(1));

export const ruleLevel = z.enum(['error', 'warning', 'info', 'off']);

export const specKind = z.enum(['product', 'mixed', 'technical']);
export const requirementStyle = z.enum(['ears', 'modal', 'normative', 'gherkin', 'free']);

const prdSettings = z
  .strictObject({
    template: z
      .string()
      .describe('The template to hold PRDs to, or "none" for files that are no PRDs.'),
    specKind: specKind.describe('Whether implementation may appear, and where.'),
    axes: words.describe('The axes that fired. Without this they are guessed from the wording.'),
    overrides: words.describe(
      'Approved section names, each as "Catalogue name -> Our name" or "Our name".',
    ),
    requirementStyle: requirementStyle.describe(
      "How requirements are worded, if not the template's way.",
    ),
    threshold: z
      .number()
      .min(0)
      .max(1)
      .describe('The least mean score that passes. Higher is stricter.'),
  })
  .partial();

export type PrdSettings = z.infer<typeof prdSettings>;
export type SpecKind = z.infer<typeof specKind>;

/** `specwarden.json`. Every key is optional. */
export const configSchema = z
  .strictObject({
    $schema: z.string(),
    paths: z
      .strictObject({
        adrs: z.array(projectPath).describe('Folders that hold ADRs and their briefs.'),
        tests: z.array(projectPath).describe('Folders in which every source file is a test file.'),
        features: z.array(projectPath).describe('Folders that hold behave feature files.'),
        prds: z
          .array(projectPath)
          .describe('Files or folders that are PRDs, whatever they look like.'),
        triage: z
          .array(projectPath)
          .describe('Files or folders that are triage reports, whatever they look like.'),
        results: z
          .array(projectPath)
          .describe('JUnit XML reports, or folders of them. They need not exist yet.'),
        ledger: projectPath.describe('The ledger, in JSON Lines.'),
        insights: projectPath.describe('The insight rows that the ranking counts.'),
        thresholds: projectPath.describe('The thresholds of the backfill window.'),
      })
      .partial(),
    exclude: words.describe('Files and folders to leave out, as .gitignore patterns.'),
    rules: z.record(z.string(), ruleLevel).describe('Severities by rule id.'),
    audit: z
      .strictObject({
        ceremonies: words.describe(
          'The ceremonies whose commits may add tags. Replaces the usual four.',
        ),
      })
      .partial(),
    adr: z
      .strictObject({ statuses: words.describe('More statuses that a plain ADR may have.') })
      .partial(),
    prd: prdSettings
      .extend({
        templates: z
          .array(projectPath)
          .describe("JSON files that define the team's own templates."),
        files: z
          .record(z.string(), prdSettings)
          .describe('Settings for one file or folder, by its path.'),
      })
      .partial(),
    triage: z
      .strictObject({
        modes: z
          .array(z.string().regex(/[^\s!-/:-@]/, { error: 'expected a name' }))
          .describe('The discovery modes that G1 asks for. Replaces the usual three.'),
        stopWords: words.describe('More words to leave out when titles are compared.'),
        titlePrefixes: words.describe('Beginnings of titles, such as "[US]", to leave out too.'),
        issues: projectPath.describe("A JSON list of the tracker's open issues, for G2."),
        repository: z.string().describe('The GitHub repository to ask for them, as owner/name.'),
        priorityLabels: z
          .record(z.string(), z.enum(['P0', 'P1', 'P2', 'P3']))
          .describe('The priority that each of your own tracker labels stands for.'),
        strict: z.boolean().describe('Approve no report while one of its gates is unverified.'),
      })
      .partial(),
    ranking: z
      .strictObject({
        dependencyKeys: words.describe('Front matter keys to read beside depends_on.'),
        inFlightStatuses: words.describe('Statuses to rank beside Draft and Proposed.'),
      })
      .partial(),
  })
  .partial();

export type ConfigFile = z.infer<typeof configSchema>;
export type TriageSettings = NonNullable<ConfigFile['triage']>;

/** The part of `.gzkit.json` that says where things are. Other keys are ignored. */
export const gzkitConfigSchema = z.object({
  paths: z
    .object({
      design_root: projectPath,
      adrs: projectPath,
      obpis: projectPath,
      tests_root: projectPath,
      ledger: projectPath,
    })
    .partial()
    .optional(),
});
