/** The wording that two testers could judge differently, in a requirement or a metric. */

import words from '../../../../../data/prd/words.json';
import { findAll, type Hit, type Passage } from '../../../markdown/prose';
import { lazy } from '../../../memoize';
import { withoutIds } from '../../../specs/prd/ids';
import { anyPhrase } from '../../../specs/prd/patterns';

/** These phrases are made of words that are harmless alone, as in "shuts down gracefully". */
const UNSPECIFIED = anyOf([
  String.raw`\b(?:respond|react|behave|handle|scale|adapt|adjust|manage|size|style|format)\w{0,3} (?:[\w/-]+ ){0,5}appropriately\b`,
  String.raw`\bhandl\w{1,3} (?:[\w/-]+,? ){0,6}(?:\([^()]{0,80}\) )?gracefully\b`,
  String.raw`\bhandl\w{1,3} (?:\w+ ){0,2}(?:errors|failures|cases|scenarios) (?:properly|correctly)\b`,
  String.raw`\b(?:gracefully|properly) handles?\b|\b(?:graceful|proper|comprehensive) (?:error )?handling\b`,
  String.raw`\b(?:works?|functions?|behaves?|operates?) (?:correctly|properly|well|as expected|reliably)\b`,
  String.raw`\b(?:appropriate|suitable|proper|sensible)(?<!(?:\bthe |-)\w+) (?:[\w-]+ )?(?:errors?(?: messages?| handling|(?! boundar))|messages?|feedback|warnings|actions?|responses?|measures|security|validation|logging|limits?|timeouts?|permissions|restrictions|fallbacks?|defaults|spacing|styling|sizes|indicators|effects|controls|events|states|contrast|formatting|metadata|labels|alignment|guidance|notifications?|safeguards|documentation|cleanup|caching|indexing|configuration|structure|isolation|protections?|authentication|authori[sz]ation|management|levels?|intervals?|polic(?:y|ies))\b`,
  String.raw`\b(?:meaningful|helpful|useful|informative),? (?:(?:and )?(?:\w+ )?(?:error|visual|status) )?(?:messages?|messaging|feedback|errors?|instructions|guidance|insights)\b(?! (?:that|about|on|to|for|stating|listing|naming|showing)\b)`,
  String.raw`\b(?:properly|appropriately|adequately) (?:sized|configured|structured|secured|organi[sz]ed|styled|handled|documented|managed|protected)\b`,
  String.raw`\b(?:as (?:needed|necessary)|where applicable)(?=[.\s]{0,3}$)`,
  String.raw`\bcomprehensive (?:\w+ )?(?:tests?|testing|logging|documentation|validation|monitoring|reports?|reporting|analytics|coverage)\b`,
  String.raw`\b(?:if|when|where|whenever) (?:possible|feasible|practical)\b(?<=\b(?:shall|must)\b[^().]{0,140})`,
  String.raw`\b(?:follows?|following|using|according to|adhere to) (?:\w+ )?best practices\b`,
  String.raw`\b(?:etc|and so on)\b(?<=\b(?:shall|must) (?:support|accept|include)\b(?:(?!e\.g|such as|like |all ).){0,160})`,
  String.raw`\b(?:and|or) other (?:major|common|popular|relevant)\b`,
  String.raw`\b(?:standard|typical|modest|mid-tier|mid-range|commodity) (?:\w+ )?(?:hardware|devices|laptops?|machines?|connections?|broadband)\b`,
  String.raw`\b(?:various|basic|comprehensive) (?:\w+ ){0,2}(?:features|capabilities)\b`,
]);
const DEGREE = anyOf([
  String.raw`\b(?:minimal|negligible|noticeable|perceptible|significant|excessive|acceptable) (?:\w+ )?(?:impact|overhead|latency|delays?|lag|degradation|downtime|slowdown|performance|time(?:frame)?s?|limits|bounds|speed|usage|footprint|memory)\b`,
  String.raw`\bperformance (?:is|remains) acceptable\b`,
  String.raw`\b(?:fast|quick|efficient) (?:\w+ )?(?:load\w{0,3}|synchroni[sz]ation|use of|responses?|performance|startup|queries|rendering|processing)\b`,
  String.raw`\b(?:clean|modern|professional|beautiful|attractive|polished),? (?:(?:and )?\w+ )?(?:design|look|UI|interface|appearance|aesthetics?|layout|styling)\b`,
  String.raw`\b(?:sufficient|good|optimal) (?:\w+ )?(?:contrast|performance|coverage|detail|readability|quality|experience)\b`,
  String.raw`\b(?:smooth|fluid) (?:animations|interactions?|navigation|playback)\b|\bworks? smoothly\b`,
  String.raw`\b(?:effectively|largely|mostly|roughly) (?:unchanged|the same|identical)\b`,
  String.raw`\b(?:large|huge) (?:PDFs|files|documents|images|repositories|lists|projects|codebases)\b`,
]);
const unmeasurable = lazy(() =>
  anyPhrase([...words.unmeasurable, ...words.eastAsian.unmeasurable], 'gi'),
);

function anyOf(sources: readonly string[]): RegExp {
  return new RegExp(sources.join('|'), 'gi');
}

/** Phrases that name no behaviour or condition, such as "responds appropriately". */
export function unspecifiedIn(passage: Passage): Hit[] {
  return findAll(passage, UNSPECIFIED);
}

/** Qualities such as "quickly", which a figure in the same sentence would settle. */
export function unmeasuredIn(passage: Passage): Hit[] {
  return [...findAll(passage, DEGREE), ...findAll(passage, unmeasurable())];
}

/** A digit that is not part of an id or of a name such as "S3". */
export function hasFigure({ text }: Pick<Passage, 'text'>): boolean {
  return /(?<![A-Za-z\d])\d/.test(withoutIds(text));
}
