import type { Trait } from './statement';
import type { Trail } from './spread';

const BY_TRAIT: Partial<Record<Trait, string>> = {
  'starts-process': 'starts a process, which may run',
  'drives-application': 'drives the application, which may run',
  'computed-import': 'reaches an import by a computed name, which may load',
};

/** Why the file at the end of a trail is selected, as a phrase whose subject is that file. */
export function reasonFor(end: Trail): string {
  const { label, path } = end.edit;
  if (path === end.impact.file?.path)
    return label === path || end.impact.file.isTestCode ? 'was edited' : `holds ${label}`;

  const steps = stepsOf(end);
  const guess = steps.flatMap(({ impact }) => (impact.on === 'trait' ? impact.trait : []))[0];
  if (guess) return `${BY_TRAIT[guess]} ${label}`;

  const outside = steps.find(({ impact }) => impact.file !== end.impact.file)?.impact;
  if (!outside?.file) return `may read ${label}`;
  if (outside.on === 'name')
    return label.split('.')[0] === outside.name
      ? `uses ${outside.name}`
      : `uses ${outside.name === 'default' ? outside.file.path : outside.name}, which depends on ${label}`;
  const verb = outside.on === 'loading' ? 'loads' : 'names';
  return outside.file.path === label
    ? `${verb} ${label}`
    : `${verb} ${outside.file.path}, which depends on ${label}`;
}

/** From the end back to the edit. */
export function stepsOf(end: Trail): Trail[] {
  const steps: Trail[] = [];
  for (let step: Trail | undefined = end; step; step = step.previous) steps.push(step);
  return steps;
}
