import { Environment, Template } from 'nunjucks';
import { lazy } from '../memoize';

export type TemplateValues = Readonly<Record<string, unknown>>;

/**
 * A renderer for a template from `data/templates`, compiled on first use. For `html`, every value
 * is escaped unless the template marks it `safe`. For `markdown`, the caller escapes users' text.
 */
export function template(
  source: string,
  output: 'html' | 'markdown',
): (values: TemplateValues) => string {
  const options = { autoescape: output === 'html', trimBlocks: true, throwOnUndefined: true };
  // With no loader, no template can ever come from the workspace.
  const compiled = lazy(() => new Template(source, new Environment([], options)));
  return (values) => compiled().render(values);
}
