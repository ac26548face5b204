import type * as Nunjucks from 'nunjucks';
import { lazy } from '../memoize';
import { escapeHtml } from './html';

export type TemplateValues = Readonly<Record<string, unknown>>;

/** Loaded on first use, because most commands render no template. */
const loadNunjucks = lazy(() => {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- rendering is synchronous
  const nunjucks = require('nunjucks') as typeof Nunjucks;
  // So that all our HTML spells entities one way. nunjucks has no option for this.
  Object.assign(nunjucks.lib, { escape: escapeHtml });
  return nunjucks;
});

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
  const compiled = lazy(() => {
    const { Environment, Template } = loadNunjucks();
    return new Template(source, new Environment([], options));
  });
  return (values) => compiled().render(values);
}
