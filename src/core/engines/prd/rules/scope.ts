/** D9: are product requirements free of implementation details? */

import words from '../../../../../data/prd/words.json';
import { blankComments } from '../../../markdown/plainText';
import { find, type Passage } from '../../../markdown/prose';
import { lazy } from '../../../memoize';
import { anyPhrase } from '../../../specs/prd/patterns';
import { statementsOf } from '../../../specs/prd/stories';
import { encloses, type Span } from '../../../text/position';
import type { PrdContext } from '../inputs/context';
import { MAJOR, MINOR, needsEnglish, quote, report, type PrdRule } from './prdRule';

const technology = lazy(() => anyPhrase(words.technologies, ''));
const ENDPOINT = /\b(?:GET|POST|PUT|PATCH|DELETE) \/\S*|(?<![\w/])\/(?:api|v\d)\/[\w/{}:-]*/;
/** Code that looks like an identifier or a source path. A label or a key in backticks is not. */
const IDENTIFIER =
  /`(?:[a-z]+(?:_[a-z\d]+)+|[A-Za-z][a-z]+(?:[A-Z][a-z\d]+)+|[\w.]+\([^`]*\)|[\w./-]+\.(?:py|ts|js|go|rs|java|cs|sql))`/;
const BOILERPLATE =
  /\b(?:implementation(?: details| choices| specifics)|implementation(?= is| are|[\s.]*$)|technical (?:design|implementation|architecture)|(?:technology|tech stack|architecture) (?:choices|decisions))\b/i;

export function keepsImplementationOut({ specKind }: PrdContext): boolean {
  return specKind === 'product' || specKind === 'mixed';
}

function findImplementation(raw: Passage): Span | undefined {
  return find(raw, technology()) ?? find(raw, ENDPOINT) ?? find(raw, IDENTIFIER);
}

function remedyFor({ specKind }: PrdContext): string {
  return specKind === 'mixed'
    ? 'Move it to Technical Considerations.'
    : 'Say what the user can observe instead, or declare another spec_kind.';
}

const technologyInRequirement: PrdRule = {
  id: 'prd/technology-in-requirement',
  dimension: 'D9',
  severity: MAJOR,
  summary: 'A requirement of a product or mixed spec names a technology.',
  advice: 'Say what must happen, and leave with what to the technical spec.',
  appliesTo: keepsImplementationOut,
  check: (context) =>
    statementsOf(context.prd).flatMap(({ name, prose, item }) => {
      const { prd } = context;
      const passages = [
        prose && { ...prose, text: blankComments(prd.file.slice(prose)) },
        item?.form === 'heading' && { ...item.block, text: blankComments(item.block.text) },
      ];
      const span = passages
        .map((passage) => (passage ? findImplementation(passage) : undefined))
        .find(Boolean);
      return span
        ? report(
            prd,
            span,
            `${name} names an implementation detail: ${quote(prd, span)}.`,
            remedyFor(context),
          )
        : [];
    }),
};

const inlineImplementation: PrdRule = {
  id: 'prd/inline-implementation',
  dimension: 'D9',
  severity: MINOR,
  summary: 'Implementation notes stand beside the requirements.',
  advice: 'Move the notes to a technical section or spec.',
  appliesTo: keepsImplementationOut,
  check(context) {
    const { prd } = context;
    const statements = [...statementsOf(prd).flatMap(({ prose }) => prose ?? []), ...prd.items];
    return (prd.section('requirements')?.blocks ?? [])
      .filter((block) => block.kind !== 'html' && !statements.some((span) => encloses(block, span)))
      .flatMap((block) => {
        const fence = prd.file.lineAt(block.start);
        const isSource =
          block.kind === 'code' &&
          /^\s*(?:```|~~~) ?(?:sql|py|ts|js|java|go|rust|c#|csharp)/i.test(fence.text);
        const span =
          block.kind === 'code'
            ? isSource
              ? fence
              : undefined
            : (find(block, /^\W*implementation\b[^:\n]{0,20}/i) ?? findImplementation(block));
        return span
          ? report(
              prd,
              span,
              `Implementation stands beside the requirements: ${quote(prd, span)}.`,
              remedyFor(context),
            )
          : [];
      });
  },
};

const boilerplateExclusion: PrdRule = {
  id: 'prd/boilerplate-exclusion',
  dimension: 'D9',
  severity: MINOR,
  summary: 'Out of Scope excludes implementation, which no reader expected in scope.',
  advice: 'List only what a reader would expect to be in scope.',
  appliesTo: keepsImplementationOut,
  needs: needsEnglish,
  check: ({ prd }) =>
    prd.prose(prd.section('exclusions')?.blocks ?? []).flatMap((passage) => {
      const phrase = find(passage, BOILERPLATE);
      return phrase
        ? report(
            prd,
            phrase,
            `Excluding ${quote(prd, phrase)} is boilerplate.`,
            'Delete the entry.',
          )
        : [];
    }),
};

export const scopeRules = [technologyInRequirement, inlineImplementation, boilerplateExclusion];
