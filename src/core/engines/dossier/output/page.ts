/** The dossier as HTML. It shows the same view as the markdown, with every row and two figures. */

import markdownIt, { type MarkdownIt } from 'markdown-it';
import pageTemplate from '../../../../../data/templates/dossier.html.njk';
import { template } from '../../../text/template';
import { MAX_ITEMS, testLines } from '../answers';
import type { Dossier } from '../dossier';
import { TIER_INFO } from '../tierInfo';
import type { TierName } from '../tiers';
import { callDiagram, churnChart } from './figures';
import { LinkMaker } from './links';
import type { Rendered } from './render';
import { pageTable } from './tables';

const renderPage = template(pageTemplate, 'html');

export function dossierHtml(dossier: Dossier, { view }: Rendered, toRoot = ''): string {
  const links = new LinkMaker(dossier, toRoot);
  const parser = parserFor(links);
  const tests = testLines(dossier, links.name);
  return renderPage({
    ...view,
    tiers: view.tiers.map((tier) => {
      const { dark } = dossier.tiers[tier.name];
      const state = dark ? 'dark' : tier.judgement.isWarning ? 'flagged' : 'plain';
      return { ...tier, state, ...pageTable(tier.name, dossier, links) };
    }),
    titleOf: (tier: TierName) => TIER_INFO[tier].title,
    moreTests: tests.named.slice(MAX_ITEMS),
    testFiles: tests.files,
    calls: callDiagram(dossier, links),
    churn: churnChart(dossier, links),
    inline: (markdown: string) => parser.renderInline(markdown),
  });
}

/** Raw HTML and images stay text. */
function parserFor(links: LinkMaker): MarkdownIt {
  const parser = markdownIt({ html: false }).disable(['image', 'autolink']);
  const { renderer } = parser;
  const { escapeHtml } = parser.utils;

  // The parser refuses `file:` URLs, which a page on another drive needs to reach the project.
  const isSafe = parser.validateLink.bind(parser);
  parser.validateLink = (href) => isSafe(href) || links.titleOf(href) !== undefined;

  // A code span that names a symbol, file or document links to it.
  renderer.rules.code_inline = (tokens, index) => {
    const name = tokens[index]?.content ?? '';
    const code = `<code>${escapeHtml(links.labelOf(name))}</code>`;
    const link = links.linkTo(name);
    if (!link) return code;
    return `<a href="${escapeHtml(link.href)}" title="${escapeHtml(link.title)}">${code}</a>`;
  };
  // A link's tooltip is its file and line.
  renderer.rules.link_open = (tokens, index, options) => {
    const title = links.titleOf(String(tokens[index]?.attrGet('href')));
    if (title !== undefined) tokens[index]?.attrSet('title', title);
    return renderer.renderToken(tokens, index, options);
  };
  return parser;
}
