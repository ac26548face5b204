/** The rendered markdown as HTML, in sections, with its pictures. Raw HTML is never let through. */

import markdownIt, { type MarkdownIt } from 'markdown-it';
import { escapeHtml } from '../../../text/html';
import type { Dossier } from '../dossier';
import { TIER_NAMES } from '../tiers';
import { FLAG, VERDICT } from '../verdicts';
import { callPicture, churnChart } from './figures';
import { LinkMaker } from './links';
import type { Rendered } from './render';

export function dossierHtml(
  dossier: Dossier,
  { markdown, verdicts }: Rendered,
  toRoot = '',
): string {
  const linker = new LinkMaker(dossier, toRoot);
  const parser = parserFor(linker);
  const figures = new Map([
    ['callers', callPicture(dossier, linker)],
    ['churn', churnChart(dossier, linker)],
  ]);
  const stateOf = (name: string): string => {
    const tier = TIER_NAMES.find((each) => each === name);
    if (!tier) return '';
    return dossier.tiers[tier].dark
      ? 'dark'
      : verdicts[tier].startsWith(VERDICT + FLAG)
        ? 'flagged'
        : 'plain';
  };

  // Users' text is escaped and on one line, so only the template begins a line with "## ".
  const [header = '', ...parts] = markdown.split(/^(?=## )/m);
  const sections = parts.map((part) => {
    const name = part.slice('## '.length, part.indexOf('\n'));
    const html = parser
      .render(part)
      .replace(`<p>${VERDICT}`, `<p class="verdict"><span class="label">${VERDICT}</span>`)
      .replace(new RegExp(`(?<=</span>|</a>: )${FLAG}`, 'g'), '<span class="flag">FLAG</span> ')
      .replace(/ \[JOIN\] (?![^<]{0,500}<\/code>)/g, (join) =>
        stateOf(name) ? '<br><span class="join">JOIN</span> ' : join,
      )
      .replace(/(?<=<li><a href="#[\w-]+">[\w-]+<\/a>): /g, '')
      .replace(
        '<table>',
        () => `${figures.get(name) ?? ''}<div class="rows"><table aria-label="${name}">`,
      )
      .replace('</table>', '</table></div>')
      .replaceAll(' style="text-align:right"', ' class="number"');
    return `<section id="${name.toLowerCase().replaceAll(' ', '-')}" class="${stateOf(name)}">${html}</section>`;
  });
  const contents = TIER_NAMES.map(
    (name) =>
      `<a href="#${name}" class="${stateOf(name)}">${name} <small>${dossier.tiers[name].dark ? 'dark' : dossier.tiers[name].rows.length}</small></a>`,
  );
  return `<header>${parser.render(header)}</header><nav aria-label="Tiers">${contents.join('')}</nav><main>${sections.join('')}</main>`;
}

/** A symbol, file or document in a verdict becomes a link too, and each link says where it leads. */
function parserFor(linker: LinkMaker): MarkdownIt {
  const parser = markdownIt({ html: false }).disable(['image', 'autolink']);
  parser.renderer.rules.code_inline = (tokens, index) => {
    const name = tokens[index]?.content ?? '';
    return linker.anchor(name, `<code>${escapeHtml(linker.labelOf(name))}</code>`);
  };
  parser.renderer.rules.link_open = (tokens, index) =>
    linker.opening(String(tokens[index]?.attrGet('href')));
  return parser;
}
