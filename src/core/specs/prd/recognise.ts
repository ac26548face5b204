import { blocksOf } from '../../markdown/blocks';
import { frontMatterOf } from '../../markdown/frontMatter';
import { labelsIn } from '../../markdown/labels';
import { readable } from '../../markdown/readable';
import { allSectionsOf, BOLD_LINE, titleOf } from '../../markdown/sections';
import { memoize } from '../../memoize';
import { stemOf } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import { escapeRegExp } from '../../text/wording';
import { isEnglish } from './language';
import { matchesGlob } from './patterns';
import { regionsOf } from './regions';
import type { Template } from './templates';

type Signature = Template['recognise'][number];

const PRD_TITLE =
  /^PRD\b|\bPRD\)?$|[Pp]roduct [Rr]equirements?(?: [Dd]ocument\b|$| ?[:—–-])|[产產]品需求|製品要[求件]|제품 요구 ?사항/;
const PRD_NAME = /^prds?(?:$|[-_. ])|[-_. (]prd(?:$|\))|^product[-_ ]requirements?(?:$|[-_ ]doc)/i;
const ABOUT_PRDS =
  /\b(?:guide|how to|writing|template|checklist|review|validation|skill|workflow)\b/i;
/** "PRD Review" is about a PRD. "PRD: Review Queue" is one. */
const TITLED_ABOUT_PRDS =
  /(?:\bPRDs?|requirements?(?: documents?)?)\)? (?:[a-z]+ )?(?:guide|template|checklist|review|validation|skill|workflow)\b|^(?:how to|writing|(?:a )?guide to|review of|validation report)\b/i;
/** As in "PRD Builder". */
const NAME_OF_A_TOOL = /^PRD (?!for\b)[A-Za-z]/;
const PRD_TOPIC =
  /\b(?:problem|goals?|objectives?|requirements|users?|personas?|scope|metrics|success|features)\b/i;

/** The lines that look like headings or a title. Much faster than parsing the markdown. */
const headingLines = memoize((file: SourceFile) => {
  const { text } = readable(file);
  const underlined = [...text.matchAll(/\n {0,3}(?:=+|-+)[ \t]*$/gm)].map(({ index }) =>
    text.slice(text.lastIndexOf('\n', index - 1) + 1, index),
  );
  const lines = [...(text.match(/(?:#{1,6}\s|##|<h\d).*/g) ?? []), ...underlined];
  const bold = text.match(BOLD_LINE) ?? [];
  const joined = (some: readonly string[]): string => some.join('\n').toLowerCase();
  return {
    all: joined([...lines, ...bold]),
    titles: joined(lines.filter((line) => !line.startsWith('##'))),
  };
});
const fitsTemplate = memoize((file: SourceFile) =>
  memoize((template: Template) => signaturesOf(template).some((each) => fits(file, each))),
);

/** Where the path tells the template, its stories may be headed in any of their translations. */
const signaturesOf = memoize(({ recognise: signatures, stories }: Template) =>
  signatures.flatMap((signature) => {
    const { path, headings } = signature;
    if (path === undefined || !stories || !headings.includes(stories.heading)) return [signature];
    return [stories.heading, ...stories.translations].map((translation) => ({
      ...signature,
      headings: headings.map((each) => (each === stories.heading ? translation : each)),
    }));
  }),
);

/** The first template that the file's content fits. */
export function recognise(file: SourceFile, templates: readonly Template[]): Template | undefined {
  return templates.find(fitsTemplate(file));
}

/** Whether a file is named or titled as a PRD, and has sections that are typical of one. */
export const isFreeFormPrd = memoize((file: SourceFile): boolean => {
  if (!isNamedAsPrd(stemOf(file.path)) && !isTitledAsPrd(file)) return false;
  if (/^readme$/i.test(stemOf(file.path)) && NAME_OF_A_TOOL.test(titleOf(file))) return false;
  const isCertain = isTitledAsPrd(file) || /^prd$/i.test(stemOf(file.path));
  if ((isCertain ? TITLED_ABOUT_PRDS : ABOUT_PRDS).test(titleOf(file))) return false;
  const regions = regionsOf(file).filter(({ section }) => section.title !== titleOf(file));
  const topics = regions.filter(({ section }) => !section.isBold && PRD_TOPIC.test(section.title));
  return (
    topics.length >= (isCertain && regions.length > 2 ? 1 : 2) ||
    (isCertain && regions.some(({ subject }) => subject === 'requirements')) ||
    (isCertain && regions.length > 2 && (isTitledAsPrd(file) || !isEnglish(blocksOf(file))))
  );
});

export function isNamedAsPrd(name: string): boolean {
  return PRD_NAME.test(name);
}

export function isTitledAsPrd(file: SourceFile): boolean {
  return (
    /^#\s.*(?:PRD|product requirement|品需求|製品要|제품 요구)/im.test(file.text) &&
    PRD_TITLE.test(titleOf(file))
  );
}

function wordsIn(globs: readonly string[]): string[] {
  return globs.flatMap((glob) => glob.toLowerCase().split(/[*#\s]+/));
}

/** The words that a file needs in its title, headings and text to fit a signature. */
const keywordsOf = memoize(({ title = '', headings, labels, frontMatter }: Signature) => ({
  inTitle: wordsIn([title]),
  inHeadings: wordsIn(headings),
  anywhere: wordsIn([...labels, ...Object.keys(frontMatter)]).map(
    (word) => new RegExp(escapeRegExp(word), 'i'),
  ),
}));

function fits(file: SourceFile, signature: Signature): boolean {
  const { path, title, headings, without, labels, frontMatter } = signature;
  if (path !== undefined && !matchesGlob(path, file.path)) return false;
  // Most markdown files are not PRDs, and this check avoids parsing them.
  const { inTitle, inHeadings, anywhere } = keywordsOf(signature);
  const { titles, all } = headingLines(file);
  const hasKeywords =
    inTitle.every((keyword) => titles.includes(keyword)) &&
    inHeadings.every((keyword) => all.includes(keyword)) &&
    anywhere.every((keyword) => keyword.test(file.text));
  if (!hasKeywords) return false;

  const hasHeading = (glob: string): boolean =>
    allSectionsOf(file).some(
      (section) => matchesGlob(glob, section.title) || matchesGlob(glob, section.topic),
    );
  return (
    Object.entries(frontMatter).every(([key, glob]) => {
      const field = frontMatterOf(file).fields.get(key.toLowerCase());
      return field !== undefined && matchesGlob(glob, field.values[0] ?? '');
    }) &&
    (title === undefined || matchesGlob(title, titleOf(file))) &&
    headings.every(hasHeading) &&
    !without.some(hasHeading) &&
    labels.every((label) => hasLabel(file, label))
  );
}

function hasLabel(file: SourceFile, label: string): boolean {
  return labelsIn(blocksOf(file), { strip: 'asterisks' }).some(({ text }) =>
    matchesGlob(`${label}:*`, text),
  );
}
