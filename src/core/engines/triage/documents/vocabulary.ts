/** Heading and column names, in English and French. Match these against `normalized` text. */

/** Lower case, without accents or leading symbols. */
export function normalized(text: string): string {
  return text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/^[^\p{L}\p{N}#]+/u, '');
}

export const HEADINGS = {
  report: /\btriage report\b|\brapport de triage\b/,
  modes: /\bmodes?\b/,
  discoveryMode: /^(?:discovery modes?|modes? de decouverte)\b/,
  triaged: /\btriaged\b|\btriees?\b/,
  duplicates: /\bduplicat|\bdoublon/,
  sprint: /\bsprint\b|\bproposed\b|\bproposees?\b/,
  week: /^(?:week|semaine) \d/,
  nextSprint:
    /\b(?:next|prochain) (?:sprint|iteration)|\bsprint suivant|\bcandidat|^(?:up )?next(?: up)?$/,
  stretch: /\bstretch\b|\bif (?:time|capacity)\b|\bnice[- ]to[- ]haves?\b/,
  /** Other work than this run's, which is listed for reference. */
  background:
    /^(?:dependenc|dependanc|related\b|context|(?:recently |already )?(?:closed|completed|done|resolved)\b|(?:last|previous) sprint|(?:suggested |proposed )?split|sub-?tasks?\b|risks?\b|open questions)/,
  overCapacity: /\bover[- ]?capacity\b|\bp0 override\b|\b(?:hors|sur|depassement de) ?capacite/,
  notInSprint:
    /^[^(]*?(?:\bexclu(?:ded|sions?|e?s?)\b|\bskipped\b|\bdeferred\b(?! from (?:the )?(?:last|previous|sprint))|\breportee?s?\b|\b(?:postponed|parked|dropped|left out|out of scope)\b|\bdiffere(?:e?s|e)?\b|\boversize|^xl\b|\b(?:must|to) split\b|^(?:remaining )?backlog\b(?!.*\b(?:this sprint|selected|committed))|\b(?:later|future|following) sprints?\b|\b(?:not in|out of|hors)(?: the| this| du)? sprint\b|\bnot (?:selected|included)\b|\bnon retenu)/,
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
