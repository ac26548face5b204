/** The wording that two testers could judge differently, in a requirement or a metric. */

import vagueness from '../../../../../data/prd/vagueness.json';
import { findAll, type Hit, type Passage } from '../../../markdown/prose';
import { lazy } from '../../../memoize';
import { withoutIds } from '../../../specs/prd/ids';
import { anyPhrase } from '../../../specs/prd/patterns';
import { escapeRegExp } from '../../../text/wording';

/**
 * Words that are vague only before certain nouns. "Appropriate permissions" leaves a decision open.
 * "An appropriate message" leaves only its wording, which authors seldom mean to fix.
 */
interface Pair {
  readonly words: readonly string[];
  readonly before: readonly string[];
}

const AT_THE_END = String.raw`(?=[.\s|]{0,3}$)`;
const AFTER_KEYWORD = String.raw`(?<=\b(?:shall|must|should) )`;

const UNSPECIFIED = [
  // A verb that says nothing, so that its adverb carries the requirement.
  String.raw`\b(?:respond|react|behave|handle|adapt|adjust|manage|log)\w{0,3} (?:[\w/-]+ ){0,5}appropriately\b`,
  String.raw`\bappropriately${AT_THE_END}(?<=\b(?:shall|must|should)\b.{0,160})`,
  String.raw`\bhandl\w{1,3} (?:[\w/¤-]+,? ){0,6}(?:\([^()]{0,80}\) )?gracefully\b|\bgracefully handles?\b`,
  String.raw`\b(?:fails?|recovers?|scales?) gracefully\b`,
  String.raw`\bhandl\w{1,3} (?:\w+ ){0,2}(?:errors|failures|cases|scenarios) (?:properly|correctly)\b`,
  String.raw`\b(?:works?|functions?|behaves?|operates?) (?:well|reliably|flawlessly|perfectly)\b`,
  String.raw`\b(?:stored?|handled?|managed?|transmit(?:ted)?) (?:[\w-]+ ){0,4}securely\b(?! (?:in|on|as|over)\b)|\bsecurely(?<!(?:hash|encrypt).{0,30}) (?:stor|handl|manag)\w{1,3}\b(?!.{0,60}\b(?:in|as)\b)`,
  String.raw`${AFTER_KEYWORD}handle (?:\w+ ){0,2}(?:errors|failures|edge cases|error (?:states|cases|conditions))${AT_THE_END}`,
  // A name for a feature, in place of what it does.
  String.raw`(?<=\b(?:shall|must) (?:provide|offer|include) )(?:[a-z-]+ ){1,4}capabilities${AT_THE_END}`,
  String.raw`\b(?:follows?|following|using|according to|adhere to) (?:\w+ )?best practices\b`,
  // A list with no end.
  String.raw`\b(?:etc|and so on)\b(?<=\b(?:shall|must) (?:support|accept|include|display|show|track|log|store|provide)\b(?:(?!e\.g|such as|like |all ).){0,160})`,
];

const UNMEASURED = [
  String.raw`\b(?:feels?|looks?) (?:\w+ly )?(?:natural|modern|professional|polished|premium|instant\w{0,7}|fast|snappy|responsive|lightweight|warm|friendly|good)\b`,
  String.raw`\b(?:large|huge) (?:PDFs|files|documents|images|repositories|lists|projects|codebases|amounts)\b(?<=\b(?:handl|support|process|for|with).{0,60})`,
  String.raw`\breliably${AT_THE_END}`,
  // A direction with no end.
  String.raw`${AFTER_KEYWORD}(?:optimi[sz]e|minimi[sz]e|maximi[sz]e)\b(?! (?:the )?(?:window|panel|to\b))|\bscales? to (?:support|handle|meet)\b`,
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

/** One more word may stand between the two, as in "critical business data". */
function sourceOf({ words, before }: Pair): string {
  const [first, second] = [words, before].map((list) => list.map(escapeRegExp).join('|'));
  const between = String.raw`(?:and )?(?:(?!(?:for|and|the|all|any|are|with|that|when|from) )[\w-]{3,30} )?`;
  return String.raw`\b(?<!-)(?:${first}),? ${between}(?:${second})(?![\w-])`;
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
