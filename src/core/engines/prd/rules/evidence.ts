/** D4: can a reader follow each claim to a source that lasts? */

import words from '../../../../../data/prd/words.json';
import { find, sentencesOf } from '../../../markdown/prose';
import { readable } from '../../../markdown/readable';
import { sectionsOf } from '../../../markdown/sections';
import { exists } from '../../../project/config';
import { readFootnotes } from '../../../specs/prd/footnotes';
import { decodePath, folderOf, normalizePath, resolvePath } from '../../../text/paths';
import type { PrdContext } from '../inputs/context';
import { BLOCKER, MAJOR, MINOR, needsEnglish, quote, report, type PrdRule } from './prdRule';

const SCHEME = /^[a-z][a-z\d+]+:/i;
const LOCAL_PATH =
  /^(?:file:|~[\\/]|[A-Za-z]:[\\/]|\/(?:tmp|var|home|Users|private)\/|https?:\/\/(?:localhost|127\.0\.0\.1)\b)/;

/** Why other readers cannot open a target. Undefined if they can. */
function whyUnreachable({ project, prd }: PrdContext, target: string): string | undefined {
  if (LOCAL_PATH.test(target)) return 'is on one machine only';
  if (SCHEME.test(target) || target.startsWith('#')) return undefined;

  const path = decodePath(target.replace(/[#?].*/, ''));
  const folders = path.split(/[\\/]/).slice(0, -1);
  if (folders.some((name) => words.scratchFolders.includes(name) || name.endsWith('-stm')))
    return 'is in a scratch folder';

  // A path may be relative to the PRD's folder or to the root. Prefer the one that exists.
  const candidates = [resolvePath(folderOf(prd.file.path), path), normalizePath(path)].filter(
    (each) => !each.startsWith('..'),
  );
  const existing = candidates.find((each) => exists(project.host.files, each));
  const paths = existing === undefined ? candidates : [existing];
  const isIgnored = (each: string): boolean =>
    project.isIgnoredByGit(path.endsWith('/') ? `${each}/` : each);
  return paths.some(isIgnored) ? 'is ignored by git' : undefined;
}

const unreachableSource: PrdRule = {
  id: 'prd/scratch-footnote',
  dimension: 'D4',
  severity: BLOCKER,
  summary: 'A footnote cites an ignored, scratch or local path.',
  advice: 'Cite a source that every reader can open, or drop the footnote.',
  check: (context) =>
    readFootnotes(context.prd.blocks).flatMap(({ name, targets }) =>
      targets.flatMap((target) => {
        const why = whyUnreachable(context, target.text);
        const remedy = 'Remove the footnote. Do not relabel it or move it to an appendix.';
        return why
          ? report(
              context.prd,
              target,
              `Footnote [^${name}] cites ${target.text}, which ${why}.`,
              remedy,
            )
          : [];
      }),
    ),
};

const missingUrl: PrdRule = {
  id: 'prd/footnote-without-url',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A footnote has no URL.',
  advice: "Add the source's address.",
  check: (context) =>
    readFootnotes(context.prd.blocks)
      .filter(
        ({ targets }) =>
          !targets.some(({ text }) => SCHEME.test(text) || whyUnreachable(context, text)),
      )
      .map(({ name, label }) =>
        report(
          context.prd,
          label,
          `Footnote [^${name}] has no URL.`,
          'Link to a lasting source, or drop the footnote.',
        ),
      ),
};

const secondHandSource: PrdRule = {
  id: 'prd/second-hand-source',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A footnote cites a blog or forum, which is seldom the primary source.',
  advice: 'Cite the standard, study or documentation that the post itself relies on.',
  check: ({ prd }) =>
    readFootnotes(prd.blocks).flatMap(({ name, targets }) =>
      targets.flatMap((target) => {
        const host = /^https?:\/\/([^/]+)/i.exec(target.text)?.[1]?.toLowerCase() ?? '';
        const site = words.blogHosts.find((each) => `.${host}`.endsWith(`.${each}`));
        return site
          ? report(
              prd,
              target,
              `Footnote [^${name}] cites ${site}, which may not be the primary source.`,
              'Cite the original, or drop it.',
            )
          : [];
      }),
    ),
};

const numberedCitations: PrdRule = {
  id: 'prd/numbered-citations',
  dimension: 'D4',
  severity: MAJOR,
  summary: 'Sources are numbered S1, S2, or kept in a Citations table.',
  advice: 'Use markdown footnotes with names, at the claims that they support.',
  appliesTo: ({ prd }) => prd.template.formatHygiene,
  *check({ prd }) {
    const remedy = 'Cite with named footnotes, such as [^load-study].';
    const mark = prd
      .proseMatching(/S\d/)
      .map((passage) => find(passage, /\[\^?S\d+(?:, ?S\d+)*\](?!\()/))
      .find(Boolean);
    const span = mark ?? readFootnotes(prd.blocks).find(({ name }) => /^S\d+$/.test(name))?.label;
    if (span) yield report(prd, span, 'Sources are numbered S1, S2.', remedy);
    for (const { heading, title, blocks } of sectionsOf(prd.file)) {
      const isTable = /\bcitations$/i.test(title) && blocks.some(({ kind }) => kind === 'row');
      if (isTable) yield report(prd, heading, 'Sources are kept in a Citations table.', remedy);
    }
  },
};

const STATISTIC = /\d[\d.,]{0,20}\s?(?:%|percent\b)|\b\d+ (?:out of|of every|in) \d+\b/;
const ATTRIBUTION =
  /\[\^|\]\(|https?:|\([^()]{6,}\)|\b(?:according to|per|source|survey\w*|study|telemetry|analytics|data|logs|reports?|interviews?|research|measured|TBD)\b/i;

const unsourcedClaim: PrdRule = {
  id: 'prd/unsourced-claim',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A statistic in the problem statement has no source.',
  advice: "Add a footnote with the figure's source.",
  needs: needsEnglish,
  appliesTo: ({ prd }) => prd.section('problem') !== undefined,
  check: ({ prd }) =>
    prd
      .prose(prd.section('problem')?.blocks ?? [])
      .flatMap(sentencesOf)
      .flatMap((sentence) => {
        const figure = find(sentence, STATISTIC);
        if (!figure || ATTRIBUTION.test(readable(prd.file).slice(sentence))) return [];
        return report(
          prd,
          figure,
          `${quote(prd, figure)} has no source.`,
          'Add a footnote, or say where the figure is from.',
        );
      }),
};

export const evidenceRules = [
  unreachableSource,
  missingUrl,
  secondHandSource,
  numberedCitations,
  unsourcedClaim,
];
