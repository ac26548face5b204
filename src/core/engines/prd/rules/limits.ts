/** D4: does the PRD give the values that its requirements rest on? */

import { find } from '../../../markdown/prose';
import { readable } from '../../../markdown/readable';
import { pointsAbout, pointsOf, type Point } from '../../../specs/prd/points';
import type { Prd } from '../../../specs/prd/prd';
import { bindingPointsOf, demandsOf, isCommentary, isNarrative } from './demands';
import { MINOR, needsEnglish, quote, report, type TextRule } from './prdRule';
import { isWritten } from './unfinished';
import { hasFigure } from './vagueness';

interface Limit {
  readonly demand: RegExp;
  /** What is missing. Default: a value. */
  readonly lacks?: string;
  /** A line that matches gives the value, if it has a figure. */
  readonly value?: RegExp;
  /** Text that settles it with no figure. */
  readonly settledBy?: RegExp;
  /** A condition or a metric needs the value as much as a result does. */
  readonly isAnywhere?: boolean;
  /** Without this, the value belongs to another feature. */
  readonly ownedIf?: RegExp;
}

/** A limit is demanded after a verb that sets it, or at the start of a line. Elsewhere it is only named. */
function demanded(limit: string): RegExp {
  const verb = '(?:enforce|implement|apply|include|set|archive|expire|validate)s?';
  return new RegExp(
    String.raw`\b(?:${limit})\b(?<=(?:^|\b${verb}\b.{0,80})(?:${limit}))(?! error| handling)`,
    'i',
  );
}

const LIMITS: readonly Limit[] = [
  {
    // Of a form or a filter, "real-time" means "while typing".
    demand:
      /\b(?:real[- ]time|instantly)\b(?<=\b(?:shall|must|can)\b.{0,160})(?<!\b(?:validat|filter|preview|search).{0,60})(?! (?:as|while) (?:\w+ ){0,2}typ)(?! (?:\w+ )?(?:validation|filter|feedback|preview|search|count))/i,
    value: /\d ?(?:ms|s|milliseconds?|sec(?:ond)?s?)\b/i,
  },
  {
    demand: demanded('rate[- ]limit(?:s|ing)?'),
    value: /rate[- ]?limit|throttl|quota|\bper\b|\/ ?(?:min|h|s|day)/i,
  },
  {
    demand: demanded('retention (?:policy|policies|period)'),
    value: /retention|retain|kept|purge/i,
  },
  {
    demand: demanded('(?:session|inactivity|idle) timeouts?|period of inactivity'),
    value: /time[ds]? ?out|inactiv|idle|expir/i,
  },
  {
    demand: /\b(?:session|token)s? (?:has |is )?expire[sd]\b|\bexpired (?:session|token)s?\b/i,
    lacks: 'lifetime',
    value: /expir|valid for|lifetime|TTL|time[ds]? ?out|inactiv|\d[ -]?(?:min|hour|day|week)/i,
    isAnywhere: true,
    ownedIf: /\b(?:create|issue|generate|establish)s? (?:\w+ ){0,3}(?:session|token|JWT)/i,
  },
  {
    demand: demanded('size limits?|max(?:imum)? (?:file|upload) size'),
    value: /size|\d ?[KMG]i?B/i,
  },
  {
    demand:
      /\bupload (?:[\w-]+ ){0,3}(?:file|photo|image|document|PDF|video|attachment)s?\b(?<=\b(?:can|to) upload.{0,60})/i,
    lacks: 'size limit',
    settledBy: /\d ?[KMG]i?B\b|size limit|file size|upload size/i,
  },
  {
    demand:
      /\b(?:max(?:imum)? retries|retry (?:limit|logic)|(?<=implements? (?:an? )?)retry mechanisms?|automatic(?:ally)? retr(?:y|ies)|(?<=\b(?:shall|must) )retry)\b/i,
    lacks: 'number of attempts',
    value: /retr[yi]|attempts|backoff/i,
  },
  {
    demand:
      /\b(?:multiple|repeated|several|too many|excessive) (?:failed|unsuccessful|invalid) (?:\w+ )?(?:attempts|logins)\b|\bfails? (?:\w+ ){0,3}(?:multiple times|repeatedly)\b/i,
    lacks: 'number',
    value: /attempts|\btimes\b|consecutive|failures/i,
    isAnywhere: true,
  },
  {
    demand: /\bpassword (?:complexity|strength)\b|\b(?:strong|weak) passwords?\b/i,
    value: /password.{0,120}(?:char|length|long)|(?:char|length).{0,120}password/i,
    isAnywhere: true,
  },
  {
    demand:
      /\b(?:exceeds?|above|below|reach(?:es)?) (?:the |an? )?(?:\w+ )?thresholds?\b|\bconfidence is (?:low|high)\b|\bwith an? (?:\w+ )?threshold\b/i,
    value: /threshold|confidence/i,
    isAnywhere: true,
  },
  {
    demand:
      /\b(?:approach(?:es|ing)|near(?:s|ing)) (?:[\w']+ ){0,3}(?:limits?|quotas?|capacity)\b|\b(?:changes?|differs?|drops?|increases?) significantly\b/i,
    lacks: 'threshold',
    value: /threshold|approach|significant|%.{0,40}(?:limit|quota|capacity)/i,
    isAnywhere: true,
  },
  {
    demand:
      /(?<=^(?:when|if|while) (?:\w+ ){0,3}(?:process|handl|load|scann?|upload|import)\w{0,3} (?:an? )?(?:very )?)large \w+/i,
    lacks: 'size',
    value: /\blarge|\d ?[KMG]i?B\b/i,
    isAnywhere: true,
  },
  {
    demand: /\btemporarily (?:block|lock|suspend|ban)\b(?<=\b(?:shall|must) \w+ \w+)/i,
    lacks: 'duration',
    settledBy:
      /\b(?:block|lock|unlock|suspend|ban|cooldown)\w{0,4}\b.{0,80}\d ?-?(?:sec|min|hour|day)|\d ?-?(?:sec|min|hour|day)\w{0,4} (?:block|lock|ban|cooldown)/i,
  },
  {
    demand: /\b(?:automatic(?:ally)?|automated|regular) back ?ups?\b/i,
    lacks: 'frequency',
    value: /back ?up|\bRPO\b/i,
    settledBy:
      /\b(?:daily|nightly|hourly|weekly)\b.{0,60}back ?up|back ?up.{0,60}\b(?:daily|nightly|hourly|weekly|before|on each|on every)\b/i,
  },
  {
    demand:
      /(?<=\bcompl(?:y|ies|iant) with )(?:all )?(?:applicable|relevant|data protection|privacy) (?:\w+ )?(?:laws|regulations)\b/i,
    lacks: 'names',
    settledBy: /\b(?:GDPR|CCPA|HIPAA|LGPD|PIPEDA|DPDP|FERPA|COPPA|PCI)\b/,
  },
  {
    demand: /\b(?:character|length) limits?\b|\bmaximum length\b|\bis too long\b/i,
    value: /char|length|words/i,
    isAnywhere: true,
  },
  {
    demand:
      /\b(?:normal|typical|expected|peak|standard) (?:\w+ )?(?:load|traffic|workloads?)\b(?! time)|(?<=\d ?(?:ms|s|seconds?|%).{0,80}\bunder )(?:normal|typical) (?:\w+ )?(?:conditions|usage|operation)\b/i,
    lacks: 'figure',
    value:
      /concurren|simultaneous|per (?:second|minute)|\b[RQT]PS\b|req\w*\/|\d\+? (?:\w+ )?users/i,
    isAnywhere: true,
  },
  {
    demand:
      /\b(?:concurrent|simultaneous) (?:users|connections)\b(?<=\b(?:support|handle)s? (?:\w+ ){1,2}\w+)/i,
    lacks: 'number',
    value: /concurren|simultaneous|\d\+? (?:\w+ )?users/i,
  },
  {
    demand: /\b(?:modern|major|common|popular|supported) (?:\w+ )?browsers\b/i,
    lacks: 'list',
    settledBy: /chrom|firefox|safari/i,
    isAnywhere: true,
  },
  {
    demand:
      /\bresponsively\b|\bresponsive (?:design|layouts?|UI|interface)\b|\b(?:be|is) (?:fully |mobile[- ])?responsive\b(?= (?:across|on|to|for|and (?:work|usable|function)))|\b(?:all|different|various) (?:\w+ ){0,2}(?:screen|device|viewport) sizes\b/i,
    lacks: 'screen widths',
    settledBy: /\d{3} ?(?:px|dp|pixels)|\d{3} ?[x×] ?\d{3}|breakpoints/i,
    isAnywhere: true,
  },
  {
    demand:
      /\baccessibility (?:standards|guidelines|best practices|compliance|requirements)\b|\bbe (?:fully )?accessible(?=[.\s]{0,3}$)|\bWCAG\b/i,
    lacks: 'standard and level',
    settledBy: /\bAAA?\b|\b[Ll]evel A\b|WCAG [\d.]{1,3} A\b|\d:1\b|Section 508|EN 301/,
    isAnywhere: true,
  },
];

function isGiven(prd: Prd, { value, settledBy }: Limit): boolean {
  if (settledBy?.test(readable(prd.file).text)) return true;
  return (
    value !== undefined &&
    (prd.blocks.some(({ kind, text }) => kind === 'code' && value.test(text)) ||
      pointsOf(prd).some(
        ({ block, details }) => value.test(block.text) && [block, ...details].some(hasFigure),
      ))
  );
}

const unstatedLimit: TextRule = {
  id: 'prd/unstated-limit',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A requirement calls for a limit whose value the PRD never gives.',
  advice: 'Give the value, or its default if it can be configured.',
  appliesTo: isWritten,
  needs: needsEnglish,
  check({ prd }) {
    const isFixed = ({ words }: Point): boolean => !/configur|documented/i.test(words.text);
    const results = demandsOf(prd)
      .filter(isFixed)
      .map(({ result }) => result);
    const lines = [...bindingPointsOf(prd), ...pointsAbout(prd, 'metrics')]
      .filter((point) => isFixed(point) && !isCommentary(point) && !isNarrative(point))
      .map(({ words }) => words);
    return LIMITS.flatMap((limit) => {
      const { demand, lacks = 'value', isAnywhere, ownedIf } = limit;
      const place = (isAnywhere ? lines : results).find(({ text }) => demand.test(text));
      const hit = place && find(place, demand);
      if (!hit || ownedIf?.test(readable(prd.file).text) === false || isGiven(prd, limit))
        return [];
      const issue = `The PRD gives no ${lacks} for ${quote(prd, hit)}.`;
      return report(prd, hit, issue, `Give the ${lacks}.`, { cost: 0 });
    });
  },
};

export const limitRules = [unstatedLimit];
