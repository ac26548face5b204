/** The wording that two testers could judge differently, in a requirement or a metric. */

import vagueness from '../../../../../data/prd/vagueness.json';
import { findAll, type Hit, type Passage } from '../../../markdown/prose';
import { lazy } from '../../../memoize';
import { withoutIds } from '../../../specs/prd/ids';
import { anyPhrase } from '../../../specs/prd/patterns';
import { escapeRegExp } from '../../../text/wording';

/** Words that are vague only before certain nouns: "key metrics" is, and "key press" is not. */
interface Pair {
  readonly words: readonly string[];
  readonly before: readonly string[];
}

/** Things for which a standard, the context or the designer says what is appropriate. */
const CONVENTIONAL =
  'codes?|status|HTTP|ARIA|headers?|heading|semantic|HTML|XML|JSON|MIME|nouns?|names?|subset|escaping|encoding|timestamps?|units|index|indexes|z-index|types?|order|capitali[sz]ation|punctuation|grammar|spelling|symbols|theme|language|locale|colou?rs|sizes|positioning|spacing|padding|alignment|animations?|axes';
/** Words that end a noun phrase. */
const LINKING =
  'and|or|for|to|with|in|on|of|by|when|if|that|based|as|at|from|is|are|the|an?|all|any|since|because|while|so|before|after|without|such|like|using|including|via|per|through|during|but|within|across|explaining|indicating|shall|must|should|can|may|will';

/** The one or two words that an adjective describes. */
const NOUNS = String.raw`(?!(?:${LINKING})\b)[\w/-]+(?: (?!(?:${LINKING})\b)[a-z]+)?\b`;
const AT_THE_END = String.raw`(?=[.\s|]{0,3}$)`;
const AFTER_KEYWORD = String.raw`(?<=\b(?:shall|must|should) )`;

const UNSPECIFIED = [
  // A verdict on a thing. In "go to the appropriate page", it is one that the context picks out.
  String.raw`\b(?:appropriate|suitable|proper|sensible)(?<!(?:\b(?:the|to) |-|\b(?:cannot|without|lacks?) (?:\w+ )?)\w+) (?!(?:[\w-]+ ){0,2}(?:${CONVENTIONAL})\b)${NOUNS}`,
  // A verb that says nothing, so that its adverb carries the requirement.
  String.raw`\b(?:respond|react|behave|handle|scale|adapt|adjust|manage|size|style|format)\w{0,3} (?:[\w/-]+ ){0,5}appropriately\b`,
  String.raw`\bhandl\w{1,3} (?:[\w/¤-]+,? ){0,6}(?:\([^()]{0,80}\) )?gracefully\b|\b(?:gracefully|properly) (?:handle|degrade)s?\b`,
  String.raw`\b(?:fails?|degrades?|recovers?|scales?) gracefully\b`,
  String.raw`\bhandl\w{1,3} (?:\w+ ){0,2}(?:errors|failures|cases|scenarios) (?:properly|correctly)\b`,
  String.raw`\b(?:works?|functions?|behaves?|operates?) (?:(?:correctly|properly|as expected)(?! (?:when|after|if|from|in|on|across|with)\b)|well|reliably|flawlessly|perfectly)\b`,
  String.raw`\b(?:display|render)(?:s|ed)? (?:correctly|properly)${AT_THE_END}`,
  String.raw`\b(?:stored?|handled?|managed?|transmit(?:ted)?) (?:[\w-]+ ){0,4}securely\b(?! (?:in|on|as|over)\b)|\bsecurely(?<!(?:hash|encrypt).{0,30}) (?:stor|handl|manag)\w{1,3}\b(?!.{0,60}\b(?:in|as)\b)`,
  String.raw`${AFTER_KEYWORD}properly \w+(?: up\b)?|\bproperly(?: (?:accessible|sized|configured|structured|secured|organi[sz]ed|styled|documented|managed|protected)\b|${AT_THE_END})`,
  String.raw`${AFTER_KEYWORD}handle (?:\w+ ){0,2}(?:errors|failures|edge cases|error (?:states|cases|conditions))${AT_THE_END}`,
  // A name for a feature, in place of what it does.
  String.raw`(?<=\b(?:supports?|provides?|allows?|enables?) )easy \w+`,
  String.raw`(?<=\b(?:shall|must) (?:provide|offer|include) )(?:[a-z-]+ ){1,4}capabilities${AT_THE_END}`,
  String.raw`\b(?:follows?|following|using|according to|adhere to) (?:\w+ )?best practices\b`,
  // A way out, or a list with no end.
  String.raw`\bas (?:needed|necessary)${AT_THE_END}`,
  String.raw`\b(?:if|when|where|whenever) (?:possible|feasible|practical)\b(?<=\b(?:shall|must)\b[^().]{0,140})`,
  String.raw`\b(?:etc|and so on)\b(?<=\b(?:shall|must) (?:support|accept|include|display|show|track|log|store|provide)\b(?:(?!e\.g|such as|like |all ).){0,160})`,
];

const UNMEASURED = [
  // A quality of a thing.
  String.raw`\b(?:efficient|smooth(?<!\bwith (?:a )?smooth)(?! scroll)) ${NOUNS}(?! (?:for|to)\b)`,
  String.raw`\b(?:be|is|are|remains?|stays?) (?:clear|clean|simple|concise|lightweight|minimal|modular|efficient|informative|helpful|smooth|readable|legible|usable)(?: and [\w-]+)?${AT_THE_END}`,
  String.raw`\b(?:feels?|looks?) (?:\w+ly )?(?:natural|modern|professional|polished|premium|instant\w{0,7}|fast|snappy|responsive|lightweight|warm|friendly|good)\b`,
  String.raw`\b(?:large|huge) (?:PDFs|files|documents|images|repositories|lists|projects|codebases|amounts)\b(?<=\b(?:handl|support|process|for|with).{0,60})`,
  // A quality of an action.
  String.raw`\breliably${AT_THE_END}|\b(?:works?|runs?|renders?|transitions?|animates?) smoothly\b`,
  // A direction with no end.
  String.raw`(?<=\b(?:shall|must|should) (?:be )?)(?:optimi[sz]ed?|minimi[sz]ed?|maximi[sz]ed?)\b(?! (?:the )?(?:window|panel|to\b))|\bscales? to (?:support|handle|meet)\b`,
  String.raw`\bwithout (?:\w+ )?(?:performance (?:degradation|impact|issues)|degrad\w{3,5}(?: performance)?|lag|slowdowns?)\b|\bnot (?:\w+ly )?(?:impact|degrade|affect|slow down) (?:\w+ ){0,2}performance\b`,
];

const unspecified = lazy(() => patternOf(UNSPECIFIED, vagueness.unspecified));
const unmeasured = lazy(() => patternOf(UNMEASURED, vagueness.unmeasured));
const translated = lazy(() => anyPhrase(vagueness.translated, 'gi'));

function patternOf(
  frames: readonly string[],
  { phrases, pairs }: { phrases: readonly string[]; pairs: readonly Pair[] },
): RegExp {
  return new RegExp([...frames, ...pairs.map(sourceOf), anyPhrase(phrases).source].join('|'), 'gi');
}

/** One more word may stand between the two, as in "helpful error message". */
function sourceOf({ words, before }: Pair): string {
  const [first, second] = [words, before].map((list) => list.map(escapeRegExp).join('|'));
  const between = String.raw`(?:and )?(?:(?!(?:for|and|the|all|any|are|with|that|when|from) )[\w-]{3,30} )?`;
  // After "API", "key" is a noun.
  return String.raw`\b(?<!-)(?:${first})(?<!\b(?:API|private|public|secret) key),? ${between}(?:${second})(?![\w-])`;
}

/** Phrases that name no behaviour or condition, such as "responds appropriately". */
export function unspecifiedIn(passage: Passage): Hit[] {
  return findAll(passage, unspecified());
}

/** Qualities such as "quickly", which a figure in the same sentence would settle. */
export function unmeasuredIn(passage: Passage): Hit[] {
  return [...findAll(passage, unmeasured()), ...findAll(passage, translated())];
}

/** A digit that is not part of an id or of a name such as "S3". */
export function hasFigure({ text }: Pick<Passage, 'text'>): boolean {
  return /(?<![A-Za-z\d])\d/.test(withoutIds(text));
}
