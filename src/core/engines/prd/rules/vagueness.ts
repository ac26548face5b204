/** The wording that two testers could judge differently, in a requirement or a metric. */

import words from '../../../../../data/prd/words.json';
import { findAll, type Hit, type Passage } from '../../../markdown/prose';
import { lazy } from '../../../memoize';
import { withoutIds } from '../../../specs/prd/ids';
import { anyPhrase } from '../../../specs/prd/patterns';

/** Things for which a standard or the context says what is appropriate. */
const CONVENTIONAL =
  'codes?|status|HTTP|ARIA|headers?|heading|semantic|HTML|XML|JSON|MIME|nouns?|names?|subset|escaping|encoding|timestamps?|units|index|indexes|z-index|types?|order|capitali[sz]ation|punctuation|grammar|spelling|symbols|theme|language|locale';
/** Words that end a noun phrase. */
const LINKING =
  'and|or|for|to|with|in|on|of|by|when|if|that|based|as|at|from|is|are|the|an?|since|because|while|so|before|after|without|such|like|using|including|via|per|through|during|but|within|across|explaining|indicating|shall|must|should';

/** The one or two words that an adjective describes. */
const NOUNS = String.raw`(?!(?:${LINKING})\b)[\w/-]+(?: (?!(?:${LINKING})\b)[a-z]+)?\b`;

/** These phrases are made of words that are harmless alone, as in "shuts down gracefully". */
const UNSPECIFIED = anyOf([
  String.raw`\b(?:respond|react|behave|handle|scale|adapt|adjust|manage|size|style|format)\w{0,3} (?:[\w/-]+ ){0,5}appropriately\b`,
  String.raw`\bhandl\w{1,3} (?:[\w/-]+,? ){0,6}(?:\([^()]{0,80}\) )?gracefully\b`,
  String.raw`\bhandl\w{1,3} (?:\w+ ){0,2}(?:errors|failures|cases|scenarios) (?:properly|correctly)\b`,
  String.raw`\b(?:gracefully|properly) handles?\b|\b(?:graceful|proper|comprehensive) (?:error )?handling\b`,
  String.raw`\b(?:works?|functions?|behaves?|operates?) (?:(?:correctly|properly|as expected)(?! (?:when|after|if|from|in|on|across|with)\b)|well|reliably|flawlessly|perfectly)\b`,
  // "The appropriate page" is one that the context picks out.
  String.raw`\b(?:appropriate|suitable|proper|sensible)(?<!(?:\bthe |-|\b(?:cannot|without|lacks?) (?:\w+ )?)\w+) (?!(?:[\w-]+ ){0,2}(?:${CONVENTIONAL})\b)${NOUNS}`,
  String.raw`\b(?:appropriately|suitably|intelligently|optimally)\b`,
  String.raw`\b(?:intelligent|smart) (?:\w+ )?(?:defaults|suggestions|recommendations|caching|routing|fallbacks?|selection|matching|insights|detection)\b(?! based on)`,
  String.raw`\b(?:handled|fails?|degrades?|recovers?|scales?) gracefully\b(?! to\b)|\bgracefully degrades?\b(?! to\b)|\bgraceful degradation\b(?! to\b)`,
  String.raw`(?<=\b(?:shall|must|should) )handle (?:\w+ ){0,2}(?:errors|failures|edge cases|error (?:states|cases|conditions))(?=[.\s]{0,3}$)`,
  String.raw`\b(?:basic|robust|advanced|enhanced|improved) (?:error (?:handling|recovery)|security|validation|analytics|monitoring|logging|reporting|visual feedback)\b`,
  String.raw`\b(?:stored?|handled?|managed?|transmit(?:ted)?) (?:[\w-]+ ){0,4}securely\b(?! (?:in|on|as|over)\b)|\bsecurely(?<!(?:hash|encrypt).{0,30}) (?:stor|handl|manag)\w{1,3}\b(?!.{0,60}\b(?:in|as)\b)|\bsecure (?:session (?:management|handling)|storage|authentication|handling|hashing(?: algorithms?)?)\b(?! (?:token|cookie))`,
  String.raw`\b(?:suspicious|unusual|abnormal) (?:\w+ )?(?:activity|activities|behaviou?r|patterns)\b`,
  String.raw`\b(?:(?:relevant|essential) (?:\w+ )?(?:information|details|metadata|context|data|metrics)|(?:critical|important) (?:\w+ )?(?:functions|data|information))\b(?!,? (?:such as|including|like))`,
  String.raw`\b(?:display|render)(?:s|ed)? (?:correctly|properly)(?=[.\s]{0,3}$)|(?<=\b(?:supports?|provides?|allows?|enables?) )easy \w+`,
  String.raw`\bclear (?:visual (?:feedback|hierarchy|indicators?|distinction|separation)|(?:user )?(?:feedback|guidance|instructions|navigation))\b(?! (?:on|about|that|for|when|of|to|between)\b)`,
  String.raw`(?<=\b(?:shall|must|should) )properly \w+|\bproperly(?=[.\s]{0,3}$)`,
  String.raw`\bclear,? (?:and )?(?:helpful|actionable|concise|informative|simple)\b|\bconsistent (?:visual )?(?:styling|spacing|look|tone|design|user experience|UX)\b(?![^.]{0,40}\b(?:that|as|with|from)\b)`,
  String.raw`\b(?:meaningful|helpful|useful|informative),? (?:(?:and )?(?:\w+ )?(?:error|visual|status) )?(?:messages?|messaging|feedback|errors?|instructions|guidance|insights)\b(?! (?:that|about|on|to|for|stating|listing|naming|showing)\b)`,
  String.raw`\b(?:properly|appropriately|adequately) (?:accessible|sized|configured|structured|secured|organi[sz]ed|styled|handled|documented|managed|protected)\b`,
  String.raw`\b(?:as (?:needed|necessary)|where applicable)(?=[.\s]{0,3}$)`,
  String.raw`\bcomprehensive (?:\w+ )?(?:tests?|testing|logging|documentation|validation|monitoring|reports?|reporting|analytics|coverage|explanations?|examples|information|details|metrics)\b`,
  String.raw`\b(?:if|when|where|whenever) (?:possible|feasible|practical)\b(?<=\b(?:shall|must)\b[^().]{0,140})`,
  String.raw`\b(?:follows?|following|using|according to|adhere to) (?:\w+ )?best practices\b`,
  String.raw`\b(?:etc|and so on)\b(?<=\b(?:shall|must) (?:support|accept|include)\b(?:(?!e\.g|such as|like |all ).){0,160})`,
  String.raw`\b(?:and|or) other (?:major|common|popular|relevant)\b`,
  String.raw`\b(?:standard|typical|modest|mid-tier|mid-range|commodity) (?:\w+ )?(?:hardware|devices|laptops?|machines?|connections?|broadband)\b(?!\))`,
  String.raw`\b(?:various|basic|comprehensive) (?:\w+ ){0,2}(?:features|capabilities)\b`,
]);
const DEGREE = anyOf([
  String.raw`\b(?:efficient|smooth(?! scroll)) ${NOUNS}(?! (?:for|to)\b)`,
  String.raw`\b(?:smoothly|reliably|prominently)(?=[.\s]{0,3}$)`,
  String.raw`\b(?:be|is|are|remains?) (?:\w+ and )?(?:clear|clean|simple|concise|lightweight|minimal|modular|efficient|informative|helpful)(?: and \w+)?(?=[.\s]{0,3}$)`,
  String.raw`\b(?:minimal|negligible|noticeable|perceptible|significant|excessive|acceptable) (?:\w+ )?(?:impact|effort|configuration|setup|resource|overhead|latency|delays?|lag|degradation|downtime|slowdown|performance|time(?:frame)?s?|limits|bounds|speed|usage|footprint|memory)\b`,
  String.raw`\bperformance (?:is|remains) acceptable\b`,
  String.raw`\b(?:fast|quick|efficient) (?:\w+ )?(?:load\w{0,3}|synchroni[sz]ation|use of|updates|responses?|performance|startup|queries|rendering|processing)\b`,
  String.raw`\b(?:clean|modern|professional|beautiful|attractive|polished),? (?:(?:and )?\w+ )?(?:design|look|UI|interface|appearance|aesthetics?|layout|styling)\b`,
  String.raw`\b(?:sufficient|good|optimal) (?:\w+ )?(?:contrast|performance|coverage|detail|readability|quality|experience)\b`,
  String.raw`\b(?:smooth,|fluid) (?:\w+ )?(?:animations?|interactions?|navigation|playback|transitions?|motion|rendering|operation)\b|\b(?:works?|runs?|renders?|transitions?|animates?) smoothly\b|\b(?:be|is|are|remains?) smooth\b`,
  String.raw`\boptimi[sz]ed (?:for|layouts?|performance|queries|images|loading)\b|(?<=\b(?:shall|must|should) (?:be )?)(?:optimi[sz]ed?|minimi[sz]ed?|maximi[sz]ed?)\b(?! (?:the )?(?:window|panel|to\b))`,
  String.raw`\bmaintains? (?:\w+ )?(?:performance|responsiveness|readability|usability)\b|\b(?:remains?|stays?|be) (?:readable|legible|usable)(?=[.\s]{0,3}$| and )`,
  String.raw`\bwithout (?:\w+ )?(?:performance (?:degradation|impact|issues)|degrad\w{3,5}(?: performance)?|lag|slowdowns?)\b|\bnot (?:\w+ly )?(?:impact|degrade|affect|slow down) (?:\w+ ){0,2}performance\b`,
  String.raw`\b(?:feels?|looks?) (?:\w+ly )?(?:natural|modern|professional|polished|premium|instant\w{0,7}|fast|snappy|responsive|lightweight|warm|friendly|good)\b`,
  String.raw`\b(?:an? (?:short|brief|long|certain|extended) (?:time|delay|period|while)|extended periods?|a period of time|regular (?:intervals|backups|updates))\b`,
  String.raw`\b(?:high|maximum|excellent) (?:accuracy|quality|reliability|throughput|precision)\b|\bscales? (?:well|horizontally|to (?:support|handle|meet))\b`,
  String.raw`\b(?:effectively|largely|mostly|roughly) (?:unchanged|the same|identical)\b`,
  String.raw`\b(?:large|huge) (?:PDFs|files|documents|images|repositories|lists|projects|codebases|amounts)\b(?<=\b(?:handl|support|process|for|with).{0,60})`,
]);
const unmeasurable = lazy(() =>
  anyPhrase([...words.unmeasurable, ...words.translated.unmeasurable], 'gi'),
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
