/** What a model found when it was asked. It is kept in the project, so that every front end agrees. */

import * as z from 'zod';
import { COMMENT } from '../markdown/plainText';
import { memoize } from '../memoize';
import type { Project } from '../project/project';
import { fingerprint } from '../text/fingerprint';
import { readJson, versionOne } from '../text/json';
import type { Span } from '../text/position';
import type { Problem } from '../text/problem';
import type { SourceFile } from '../text/sourceFile';
import { escapeRegExp } from '../text/wording';
import { reportAt, type Report } from './rule';

export const MODEL_REVIEWS_FILE = '.specwarden/model-reviews.json';

const stored = z.object({
  rule: z.string(),
  quote: z.string(),
  passage: z.string().describe('The fingerprint of the lines that the quote is on.'),
  issue: z.string(),
});

export const modelReviewsSchema = z.object({
  version: versionOne,
  reviews: z.array(
    z.object({
      file: z.string(),
      text: z.string().describe('The fingerprint of the whole document, as it was reviewed.'),
      rules: z.array(z.string()).describe('What the model was asked about.'),
      findings: z.array(stored),
    }),
  ),
});

export type ModelReview = z.infer<typeof modelReviewsSchema>['reviews'][number];

interface ModelReviews {
  readonly reviews: readonly ModelReview[];
  readonly problems: readonly Problem[];
}

const readReviews = memoize((file: SourceFile): ModelReviews => {
  const { value, problems } = readJson(file, modelReviewsSchema);
  return { reviews: value?.reviews ?? [], problems: problems.slice(0, 1) };
});

export function modelReviewsOf(project: Project): ModelReviews {
  const file = project.file(MODEL_REVIEWS_FILE);
  return file ? readReviews(file) : { reviews: [], problems: [] };
}

function reviewOf(project: Project, { path }: SourceFile): ModelReview | undefined {
  return modelReviewsOf(project).reviews.find(({ file }) => file === path);
}

/** A fingerprint that ignores white space, so that rewrapping a text does not change it. */
export function markOf(text: string): string {
  return fingerprint(text.replace(/\s/g, ''));
}

/** Each place where the document has these words, however they are spaced there. */
export function placesOf(file: SourceFile, quote: string): (Span & { readonly passage: string })[] {
  const pattern = new RegExp(quote.trim().split(/\s+/).map(escapeRegExp).join('\\s+'), 'g');
  return [...(quote.trim() === '' ? [] : file.text.matchAll(pattern))].map(
    ({ 0: text, index: start }) => {
      const end = start + text.length;
      return {
        start,
        end,
        passage: markOf(
          file
            .slice({ start: file.lineAt(start).start, end: file.lineAt(end).end })
            .replace(COMMENT, ''),
        ),
      };
    },
  );
}

/** A finding expires when the lines that it quotes change. */
export function modelFindings(project: Project, file: SourceFile, rule: string): Report[] {
  return (reviewOf(project, file)?.findings ?? [])
    .filter((finding) => finding.rule === rule)
    .flatMap(({ quote, passage, issue }) => {
      const place = placesOf(file, quote).find((each) => each.passage === passage);
      return place ? reportAt(file, place, `A model's finding: ${issue}`, { subject: quote }) : [];
    });
}

/** Whether a model has reviewed the file's current text for this rule. */
export function isJudged(project: Project, file: SourceFile, rule: string): boolean {
  const review = reviewOf(project, file);
  return review !== undefined && review.rules.includes(rule) && review.text === markOf(file.text);
}
