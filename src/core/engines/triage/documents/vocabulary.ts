/** Heading and column names, in English and French. Match these against `normalized` text. */

/** Lower case, without accents. */
export function folded(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

/** Folded, and without leading symbols. */
export function normalized(text: string): string {
  return folded(text).replace(/^[^\p{L}\p{N}#]+/u, '');
}

/** A heading that is about these words as a whole: "Skipped issues", but not "Skipped tests". */
function topic(words: string): string {
  const noun = 'issues?|items?|work|tickets?|stories|status|confirmation|reference|suggestions?';
  return String.raw`(?:${words})(?: (?:${noun})){0,2}(?:$| ?[(:—–/&,]| - | (?:and|for|to|until)\b)`;
}

const BACKGROUND = [
  'dependenc(?:y|ies)|dependances?|related|contexte?|risks?|open questions',
  '(?:recently |already )?(?:closed|completed|done|resolved)|(?:last|previous) sprint',
  '(?:suggested |proposed )?splits?|sub-?tasks?(?: breakdown)?',
];

const NOT_IN_SPRINT = [
  String.raw`\bexclu(?:ded|sions?|e?s?)\b|\bnon retenu|\bnot (?:selected|included)\b`,
  String.raw`\bdeferred\b(?! from (?:the )?(?:last|previous|sprint))|\breportee?s?\b|\bdiffere(?:e?s|e)?\b`,
  String.raw`\b${topic('skipped|postponed|parked|dropped|left out|out of scope')}`,
  String.raw`\boversize|^xl\b|\b(?:must|to) split\b`,
  `^${topic('(?:remaining )?backlog(?: restant)?')}(?! this sprint)`,
  String.raw`\b(?:later|future|following) sprints?\b|\b(?:not in|out of|hors)(?: the| this| du)? sprint\b`,
];

export const HEADINGS = {
  report: /\btriage report\b|\brapport de triage\b/,
  modes: /\bmodes?\b/,
  discoveryMode: /^(?:discovery modes?|modes? de decouverte)\b/,
  triaged: /\btriaged\b|\btriees?\b/,
  duplicates: /\bduplicat|\bdoublon/,
  sprint: /\bsprint\b|\bproposed\b|\bproposees?\b/,
  week: /^(?:week|semaine) \d/,
  nextSprint:
    /\b(?:next|prochain) (?:sprint|iteration)|\bsprint suivant|\bcandidat(?:es|s)\b|^(?:up )?next(?: up)?$/,
  stretch: /\bstretch\b|\bif (?:time|capacity)\b|\bnice[- ]to[- ]haves?\b/,
  /** Other work than this run's, which is listed for reference. */
  background: new RegExp(`^${topic(BACKGROUND.join('|'))}`),
  /** In a proposal, a copy of the report's table. */
  triagedAgain: new RegExp(`^${topic('(?:all )?triaged|issues? triees?')}`),
  overCapacity: /\bover[- ]?capacity\b|\bp0 override\b|\b(?:hors|sur|depassement de) ?capacite/,
  notInSprint: new RegExp(`^[^(]*?(?:${NOT_IN_SPRINT.join('|')})`),
};

export const COLUMNS = {
  number:
    /^(?:#|(?:issue|ticket)(?: ?(?:#|id|no\.?|number))?|id|no\.?|n[°º]|num(?:ber|ero)?|item)$/,
  repository: /^(?:repo(?:sitory)?|depot)$/,
  title: /^(?:(?:issue )?title|titre|summary|intitule)\b/,
  priority: /^prio(?:rit[ye])?\b/,
  effort: /^(?:effort|(?:story )?points?|size|taille|estimat(?:e|ion))\b/,
  days: /^(?:(?:team[- ])?days|jours)\b/,
  notes: /^(?:notes?|justification|rationale|comment(?:aire)?s?|remarques?)\b/,
  status: /\b(?:status|statut|disposition|decision|labels?)\b/,
  counterpart: /^(?:similar to|similaire a|compared? (?:to|with|a)|duplicate of|doublon de)\b/,
  similarity: /\bsimilarit|^score\b/,
  recommendation: /\brecomm[ea]nd|^(?:assessment|action|decision|resolution)\b/,
};

export type Column = keyof typeof COLUMNS;

export const NONE = /^(?:none|no|n\/a|aucune?|neant|pas d)\b/;
