/** A model's review: write the prompt, then keep the findings whose quotes are in the document. */

import * as z from 'zod';
import promptTemplate from '../../../data/templates/review-prompt.md.njk';
import { uniqueBy } from '../collections';
import { modelRules, prdReviewOf } from '../engines/prd';
import { triageReviewOf, urgencyInversion } from '../engines/triage';
import type { NewFile } from '../findings/finding';
import {
  markOf,
  MODEL_REVIEWS_FILE,
  modelReviewsOf,
  placesOf,
  type ModelReview,
} from '../findings/modelReviews';
import { isEnabled, type RuleInfo } from '../findings/rule';
import { plainText } from '../markdown/plainText';
import type { Project } from '../project/project';
import { UserError } from '../project/userError';
import { findFaults, toJson } from '../text/json';
import { jsonInAnswer } from '../text/modelAnswer';
import { compareText } from '../text/order';
import type { SourceFile } from '../text/sourceFile';
import { template } from '../text/template';
import { count, oneLine } from '../text/wording';

const MIN_QUOTE_LENGTH = 8;

/** What a model is asked to review. */
export interface ReviewTask {
  readonly file: SourceFile;
  readonly rules: readonly RuleInfo[];
  /** Other texts that the model needs, by title. */
  readonly attachments: Readonly<Record<string, string>>;
}

export async function reviewTaskFor(project: Project, path: string): Promise<ReviewTask> {
  const isRuleEnabled = (rule: RuleInfo): boolean => isEnabled(rule, project.config());
  const { context } = (await prdReviewOf(project, path)) ?? {};
  if (context) {
    const { prd, editAudit, prior } = context;
    const attachments = editAudit && {
      'The edit audit': JSON.stringify(editAudit.edits, null, 2),
      'The prior version': prior?.prd.file.text ?? '',
    };
    return {
      file: prd.file,
      rules: modelRules.filter(
        (rule) => isRuleEnabled(rule) && (rule.appliesTo?.(context) ?? true),
      ),
      attachments: attachments ?? {},
    };
  }
  const report = triageReviewOf(project, path)?.context.report;
  if (!report) throw new UserError(`${path} is not recognised as a PRD or a triage report.`);
  return { file: report, rules: [urgencyInversion].filter(isRuleEnabled), attachments: {} };
}

const renderPrompt = template(promptTemplate, 'markdown');

export function reviewPrompt({ file, rules, attachments }: ReviewTask): string {
  const texts = Object.entries({ [`The document: ${file.path}`]: file.text, ...attachments });
  return renderPrompt({
    rules,
    attachments: texts.map(([title, text]) => ({
      title,
      text: text.trimEnd(),
      fence: fenceFor(text),
    })),
  });
}

/** A code fence that is longer than any in the text, so that the text cannot close it. */
function fenceFor(text: string): string {
  return '`'.repeat(Math.max(3, ...(text.match(/`{3,}/g) ?? []).map(({ length }) => length + 1)));
}

const answerSchema = z.object({
  findings: z.array(
    z.object({ rule: z.string(), quote: z.string().max(2000), issue: z.string().trim().min(1) }),
  ),
});

export interface AppliedAnswer {
  /** The reviews file, with this document's review replaced. */
  readonly reviewsFile: NewFile;
  readonly kept: number;
  readonly dropped: number;
}

/** Throws if the answer cannot be used. */
export function applyAnswer(
  project: Project,
  { file, rules }: ReviewTask,
  response: string,
): AppliedAnswer {
  const { reviews, problems } = modelReviewsOf(project);
  UserError.throwIfAny(problems);
  const json = jsonInAnswer(response, 'findings');
  const fault = json
    ? findFaults(answerSchema, json).at(0)?.message
    : 'It holds no valid JSON object with "findings".';
  if (fault !== undefined)
    throw new UserError(`The model's answer cannot be used, so nothing has changed. ${fault}`);

  const { findings } = answerSchema.parse(json);
  const verified = findings.flatMap(({ rule, quote, issue }) => {
    const written = rules.some(({ id }) => id === rule) ? findQuote(file, quote) : '';
    const [place] = written.length >= MIN_QUOTE_LENGTH ? placesOf(file, written) : [];
    return place
      ? { rule, quote: written, passage: place.passage, issue: oneLine(issue).slice(0, 500) }
      : [];
  });
  const kept = uniqueBy(verified, ({ rule, quote }) => `${rule} ${quote}`);
  // An answer whose findings are all invented must not replace an earlier review.
  if (findings.length > 0 && kept.length === 0)
    throw new UserError(
      `Dropped ${count(findings.length, 'finding')} that quoted nothing in the document or named no rule. None is left, so nothing has changed.`,
    );

  const review: ModelReview = {
    file: file.path,
    text: markOf(file.text),
    rules: rules.map(({ id }) => id),
    findings: kept,
  };
  const all = [...reviews.filter((each) => each.file !== file.path), review].sort((a, b) =>
    compareText(a.file, b.file),
  );
  return {
    reviewsFile: { path: MODEL_REVIEWS_FILE, text: toJson({ version: 1, reviews: all }) },
    kept: kept.length,
    dropped: findings.length - kept.length,
  };
}

/** The quote as the document spells it. Models drop markup, curl quotes and add full stops. */
function findQuote(file: SourceFile, quote: string): string {
  if (placesOf(file, quote).length > 0) return oneLine(quote);
  const words = plainText(quote).match(/[\p{L}\p{N}]+/gu) ?? [];
  const between = String.raw`(?:\]\([^()\s]*\))?[^\p{L}\p{N}]{0,12}(?<![\p{L}\p{N}])`;
  return oneLine(new RegExp(words.join(between), 'iu').exec(file.text)?.[0] ?? '');
}
