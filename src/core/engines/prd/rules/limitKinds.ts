/**
 * The phrases that call for a value, and the text that would give it.
 * A lookbehind comes after its phrase where it can, or it would be tried at every character.
 */

import limits from '../../../../../data/prd/translatedLimits.json';
import { lazy } from '../../../memoize';
import { anyPhrase } from '../../../specs/prd/patterns';
import { escapeRegExp } from '../../../text/wording';

export interface Limit {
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

/** A value that is spoken of as if it were known: "the configured timeout". */
function named(noun: string, value: RegExp): Limit {
  const known = 'configurable|configured|specified|predefined|defined|certain|exceeds (?:the|an?)';
  return {
    demand: new RegExp(
      String.raw`(?<![\w-])(?:${known}) (?:[a-z]+ )?(?:${noun})s?\b(?! ?[(¤])`,
      'i',
    ),
    lacks: 'value or default',
    value,
    isAnywhere: true,
  };
}

const FILE_FORMAT =
  /\b(?:CSV|JSON|PDF|Excel|XLSX?|XML|YAML|Markdown|ZIP|JPE?G|PNG|SVG|WebP|MP[34]|WAV|DOCX|TXT)\b/i;

export const ENGLISH_LIMITS: readonly Limit[] = [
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
    demand:
      /\b(?:session|token)s? (?:has |is )?expir(?:e[sd]|y|ation)\b|\bexpired (?:session|token)s?\b|\b(?:session|token)s? with expir\w+|\b(?:authentication state|sessions?(?= across| after|[.\s]{0,3}$))(?<=\b(?:persist|maintain)s? (?:\w+ ){0,3}\w+)/i,
    lacks: 'lifetime',
    value: /expir|valid for|lifetime|TTL|time[ds]? ?out|inactiv|\d[ -]?(?:min|hour|day|week)/i,
    isAnywhere: true,
    ownedIf:
      /\bsign[- ]?up\b|\b(?:create|issue|generate|establish|use|maintain)s? (?:\w+ ){0,3}(?:session|token|JWT)/i,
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
    lacks: 'rules',
    demand:
      /\bpassword (?:complexity|strength)\b|\b(?:strong|weak) passwords?\b|\bpassword (?:polic(?:y|ies)|requirements)\b|\bpassword\b(?<=\b(?:regist(?:ers?|ering|ration)|sign[- ]?up|create (?:an )?accounts?)\b.{0,60})(?<!(?:forgot|reset)[ -]password)(?! reset)/i,
    value: /password.{0,120}(?:char|length|long)|(?:char|length).{0,120}password/i,
    isAnywhere: true,
  },
  {
    demand:
      /\b(?:exceeds?|above|below|reach(?:es)?) (?:the |an? )?(?:\w+ )?thresholds?\b|\bconfidence is (?:low|high)\b|\blow[- ]confidence\b|\bwith an? (?:\w+ )?threshold\b/i,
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
    demand: /\b(?:character|length) limits?\b|\bmaximum length\b|\b(?:is too|excessively) long\b/i,
    value: /char|length|words/i,
    isAnywhere: true,
  },
  {
    demand:
      /\b(?:normal|typical|expected|peak|standard) (?:\w+ )?(?:load|traffic|workloads?)\b(?! time)|\b(?:normal|typical)(?<=\d ?(?:ms|s|seconds?|%).{0,80}\bunder \w+)(?<!\busers? can\b.{0,120}) (?!network)(?:\w+ )?(?:conditions|usage|operation)\b/i,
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
      /\bresponsively\b|\bresponsive (?:\w+ ){0,2}(?:design|layouts?|UI|interface|grid)\b|\b(?:be|is) (?:fully |mobile[- ])?responsive\b(?= (?:across|on|to|for|and (?:work|usable|function)))|\b(?:different|various) (?:\w+ ){0,2}(?:screen|device|viewport) sizes\b/i,
    lacks: 'screen widths',
    settledBy: /\d{3} ?(?:px|dp|pixels)|\d{3} ?[x×] ?\d{3}|breakpoints/i,
    isAnywhere: true,
  },
  {
    demand:
      /\baccessibility (?:standards|guidelines|best practices|compliance|requirements)\b(?! \()(?<! and accessibility \w+)|\b(?:sufficient|good) (?:colou?r )?contrast\b|\bWCAG\b/i,
    lacks: 'standard and level',
    settledBy: /\bAAA?\b|\b[Ll]evel A\b|WCAG [\d.]{1,3} A\b|\d:1\b|Section 508|EN 301/,
    isAnywhere: true,
  },
  {
    demand:
      /\brecent(?<=\b(?:display|show|list|see|view)s? (?:[\w-]+,? ){0,5}recent)(?<!most recent) [a-z]+/i,
    lacks: 'number or period',
    value: /recent|\blast\b|latest/i,
  },
  {
    demand:
      /\b(?:reset|verification|magic|invitation) (?:link|code|token)\b|\bOTP\b|\btime-limited\b/i,
    lacks: 'lifetime',
    value: /expir|valid|lifetime|TTL|\d[ -]?(?:min|hour|day)/i,
  },
  {
    demand:
      /\bexport (?:options|functionality|(?:[a-z]+ ){0,2}(?:data|reports?|results|records))\b|\bdata export\b/i,
    lacks: 'format',
    settledBy: FILE_FORMAT,
  },
  {
    demand:
      /\b(?:(?:un)?supported|allowed|accepted|valid|invalid|validate|common|multiple|various) (?:file|image|video|audio|export) (?:types?|formats?)\b/i,
    lacks: 'list',
    settledBy: FILE_FORMAT,
    isAnywhere: true,
  },
  {
    demand: /\bmultiple languages\b|\bmulti-?(?:language|lingual) support\b/i,
    lacks: 'list',
    settledBy: /English|Spanish|French|German|Chinese|Japanese|Arabic|Hindi|Python|\ben-[A-Z]{2}\b/,
  },
  {
    demand:
      /\bsend (?:an? )?(?:notification|alert|reminder)s?\b|\b(?:notify|alert)(?<=\b(?:shall|must) (?:\w+ ){0,6}\w+) (?:the )?(?:admin|administrator|customer|owner|operator)s?\b/i,
    lacks: 'channel',
    settledBy:
      /e-?mail (?:notif|alert|remind)|(?:via|by|through|an?) e-?mail|\b(?:push|SMS|in-app|toast|banner|webhook|Slack|Telegram|Discord|WhatsApp|browser notif|(?:desktop|local|system) notif)/i,
  },
  {
    demand:
      /\b(?:suspicious|unusual|abnormal|anomalous) (?:\w+ )?(?:activity|activities|behaviou?r|patterns)\b(?! ?[(:]|,? (?:such as|like))/i,
    lacks: 'definition',
    isAnywhere: true,
  },
  {
    demand:
      /\b(?:limit|timeout|threshold|interval|period|duration|size|maximum|time|port)\b \(e\.g\.,? \d[^(),]{0,20}\)/i,
    lacks: 'value but an example',
    isAnywhere: true,
  },
  {
    demand:
      /\b(?:delete|remove)s? (?:an? |the |existing |their )?(?:categor(?:y|ies)|projects?|folders?|groups?|teams?|boards?|workspaces?|organi[sz]ations?)\b(?! [a-z]{4})/i,
    lacks: 'effect on its contents',
    settledBy:
      /cascad|orphan|reassign|soft[- ]delet|(?:delet|remov).{0,100}\b(?:associated|related|contain\w*|linked|belong\w*|its|all|in use|with existing|if|unless)\b/i,
    isAnywhere: true,
  },
  named('timeout', /time[ds]? ?out|expir|inactiv/i),
  named('threshold', /threshold/i),
  named('interval|frequency', /interval|frequen|every|\bper\b/i),
  named('duration|period|time window', /duration|period|window|\d[ -]?(?:min|hour|day)/i),
  named('retention', /retention|retain|kept|keep/i),
  named('limit|quota', /limit|quota|max|at most|up to/i),
];

/** The same in other languages, where the phrases are plain lists. */
export const translatedLimits = lazy((): Limit[] =>
  limits.map(({ demand, lacks, value, settledBy }) => ({
    demand: anyPhrase(demand),
    lacks,
    value: value && anyPart(value),
    settledBy: settledBy && anyPart(settledBy),
  })),
);

function anyPart(parts: readonly string[]): RegExp {
  return new RegExp(parts.map(escapeRegExp).join('|'), 'i');
}
