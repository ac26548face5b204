import { blocksOf } from '../markdown/blocks';
import { frontMatterOf } from '../markdown/frontMatter';
import { sectionsOf } from '../markdown/sections';
import { memoize } from '../memoize';
import { stemOf } from '../text/paths';
import type { SourceFile } from '../text/sourceFile';
import { matchesGlob } from './patterns';
import type { Template } from './templates';

type Signature = Template['recognise'][number];

const PRD_TITLE = /^PRD\b|\bPRD\)?$|[Pp]roduct [Rr]equirements?(?: [Dd]oc|$| ?[:—–-])/;
const PRD_NAME = /^prd(?:$|[-_. ])|[-_. ]prd$/i;
const PRD_TOPIC =
  /\b(?:problem|goals?|objectives?|requirements|users?|personas?|scope|metrics|success|features)\b/i;

const lowerText = memoize((file: SourceFile) => file.text.toLowerCase().replace(/ {2,}/g, ' '));
const verdictsOf = memoize((file: SourceFile) =>
  memoize((template: Template) => template.recognise.some((each) => fits(file, each))),
);

/** The first template that the file's content fits. */
export function recognise(file: SourceFile, templates: readonly Template[]): Template | undefined {
  return templates.find(verdictsOf(file));
}

/** For a file in no template: it calls itself a PRD, and has sections on what PRDs are about. */
export const isFreeFormPrd = memoize((file: SourceFile): boolean => {
  const isNamed = PRD_NAME.test(stemOf(file.path));
  if (!isNamed && !/^# .*(?:PRD|product requirement)/im.test(file.text)) return false;
  const topics = sectionsOf(file).filter(
    ({ heading, title }) => heading.depth > 1 && PRD_TOPIC.test(title),
  );
  return (isNamed || PRD_TITLE.test(titleOf(file))) && topics.length >= 2;
});

export function titleOf(file: SourceFile): string {
  return sectionsOf(file).find(({ heading }) => heading.depth === 1)?.title ?? '';
}

function fits(
  file: SourceFile,
  { title, headings, without, labels, frontMatter }: Signature,
): boolean {
  // Most markdown is no PRD, and this spares it the parse.
  const literals = [title ?? '', ...headings, ...labels, ...Object.keys(frontMatter)].flatMap(
    (glob) => glob.split(/[*#]/),
  );
  if (!literals.every((literal) => lowerText(file).includes(literal.toLowerCase()))) return false;

  const hasHeading = (glob: string): boolean =>
    sectionsOf(file).some((section) => matchesGlob(glob, section.title));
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
  return blocksOf(file)
    .filter(({ kind }) => kind === 'paragraph' || kind === 'item')
    .some(({ text }) =>
      text.split('\n').some((line) => matchesGlob(`${label}:*`, line.replaceAll('*', '').trim())),
    );
}
