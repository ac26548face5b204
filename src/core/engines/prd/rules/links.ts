/** D4: does each link lead somewhere? Only files of the project and the PRD's own headings are tried. */

import { isOwnWords } from '../../../markdown/blocks';
import { blankComments, plainText } from '../../../markdown/plainText';
import { findAll, type Passage } from '../../../markdown/prose';
import { memoize } from '../../../memoize';
import { exists } from '../../../project/config';
import type { Prd } from '../../../specs/prd/prd';
import { ancestorsOf, decodePath, folderOf, resolvePath } from '../../../text/paths';
import { blankOut } from '../../../text/wording';
import type { PrdContext } from '../inputs/context';
import { MINOR, report, type PrdRule } from './prdRule';

/** The target of an inline link or image, or of a link definition. */
const TARGET =
  /(?<=(?<!\\)\]\()[^()\s<>]+(?=\)| ["'])|(?<=\]\(<)[^<>\n]+(?=>\))|(?<=^\[[^^\]][^\]]{0,80}\]: )\S+$/gm;
const EXPLICIT_ANCHOR = /(?<=\b(?:id|name)=["']|\{ ?#)[^"'}\s]+/g;
const CODE_SPAN = /`[^`]+`/g;
const ELSEWHERE = /^(?:[a-z][a-z\d+.-]*:|\/\/|www\.|[\w-]+\.(?:com|org|net|io|dev|ai)\b)|[{[$*]/i;
/** Anything else may be a route of the product or of a documentation site. */
const FILE_OR_FOLDER = /\.(?!html?$)\w{1,8}$|^[^/].*\/$/;

const deadLink: PrdRule = {
  id: 'prd/dead-link',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A link leads to a file or a heading that does not exist.',
  advice: 'Correct the link, add the file, or take the link out.',
  check: (context) =>
    targetsIn(context.prd).flatMap((target) => {
      const { prd } = context;
      const isAnchor = target.text.startsWith('#');
      const issue = isAnchor ? whyNoHeading(prd, target.text) : whyNoFile(context, target);
      if (issue === undefined) return [];
      return report(prd, target, issue, 'Correct the link, or take it out.', {
        habit: isAnchor ? 'anchor' : 'file',
        cost: 0,
      });
    }),
};

function targetsIn({ blocks }: Prd): Passage[] {
  return blocks
    .filter((block) => isOwnWords(block) && /\][(:]/.test(block.text))
    .flatMap((block) =>
      findAll({ ...block, text: blankOut(blankComments(block.text), CODE_SPAN) }, TARGET),
    )
    .map(({ start, end, match: [text] }) => ({ start, end, text }));
}

function whyNoFile({ project, prd }: PrdContext, target: Passage): string | undefined {
  const link = decodePath(target.text.replace(/[#?].*|:\d[\d:-]*$/, ''));
  if (ELSEWHERE.test(link) || !FILE_OR_FOLDER.test(link)) return undefined;
  const { files } = project.host;
  const folder = link.startsWith('/') ? '' : folderOf(prd.file.locate(target).path);
  const path = resolvePath(folder, link);
  if (path.startsWith('..') || exists(files, path)) return undefined;

  // A build may make an ignored file, and a submodule that is not checked out is an empty folder.
  const nearest = ancestorsOf(path).find((each) => exists(files, each)) ?? '';
  if (files.list(nearest).length === 0 || project.isIgnoredByGit(path)) return undefined;
  return exists(files, resolvePath('', link))
    ? `The link "${link}" is read from the PRD's folder, and ${path} does not exist.`
    : `The link "${link}" is dead: ${path} does not exist.`;
}

/** Sites differ in what they do with punctuation, so only letters and digits are compared. */
function anchorKey(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

const anchorKeysOf = memoize(({ blocks, file }: Prd) => {
  const headings = blocks
    .filter(({ kind }) => kind === 'heading')
    .map(({ text }) => plainText(text));
  const explicit = file.text.match(EXPLICIT_ANCHOR) ?? [];
  return new Set(['', 'top', ...headings, ...explicit].map(anchorKey));
});

function whyNoHeading(prd: Prd, target: string): string | undefined {
  const name = decodePath(target.slice(1));
  // A repeated heading gets "-1", "-2" and so on.
  const isFound = [name, name.replace(/-\d+$/, '')].some((each) =>
    anchorKeysOf(prd).has(anchorKey(each)),
  );
  return isFound ? undefined : `The link "${target}" is dead: no heading has that anchor.`;
}

export const linkRules = [deadLink];
