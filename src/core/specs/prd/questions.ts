/** Decides whether an open question covers a TBD. No syntax ties the two, so wording must do. */

import { only, unique } from '../../collections';
import { wordsOf, type Passage } from '../../markdown/prose';
import { titleOf } from '../../markdown/sections';
import { idsInText } from './ids';
import type { Item } from './items';
import { isFunctionWord } from './language';
import { mentions, type PrdSection } from './outline';
import { wordingOf, type Prd } from './prd';
import type { Role } from './templates';

/**
 * `guess`: probably not covered, as no question shares a word with the TBD.
 * `unrelated`: the TBD stands for a whole mandatory section, and cites a question about something else.
 */
export type Coverage = 'found' | 'missing' | 'guess' | 'unrelated';

/** Words that show a question to be about a section, without naming the section. */
const SECTION_TOPICS: Partial<Record<Role, RegExp>> = {
  problem: /\b(?:problems?|pains?|evidence|motivation)\b/i,
  goals: /\b(?:goals?|metrics?|success|targets?|baselines?|kpis?|measured?)\b/i,
  personas:
    /\b(?:personas?|audiences?|segments?|who (?:is|are|uses|will use)|(?:which|what|target|primary) users?)\b/i,
  solution: /\b(?:solutions?|approach(?:es)?|design)\b/i,
  requirements: /\b(?:requirements?|capabilities)\b/i,
  risks: /\b(?:risks?|mitigat\w+)\b/i,
};
/** Words that any TBD might use, whatever it is about. */
const FILLER = 'tbd see not yet written pending decided needs needed unknown later open question';
/** Up to this many words around a TBD are a note, and not the section's content. */
const MAX_NOTE_WORDS = 10;

/** `sentence` holds the TBD, `reason` is inside its brackets, and a pending section has only TBDs. */
export function findQuestion(
  prd: Prd,
  sentence: Passage,
  reason: string,
  isInPendingSection: boolean,
): Coverage {
  const cited = [reason, sentence.text]
    .map((text) => idsInText(text).filter(({ kind }) => kind === 'OQ'))
    .find(({ length }) => length > 0);
  const questions = prd
    .live('OQ')
    .filter(({ key }) => !cited || cited.some((id) => id.key === key));
  if (questions.length === 0) return 'missing';

  const section = prd.sectionAt(sentence);
  if (
    section?.entry?.required &&
    prd.isEnglish() &&
    (isInPendingSection || isOnlyANote(section, reason))
  ) {
    // Every question may use the words of the title, so they show nothing.
    const common = stemsOf(`${FILLER} ${titleOf(prd.file)}`);
    const topic = stemsOf(reason || sentence.text).filter((stem) => !common.includes(stem));
    const enough = cited || topic.length < 2 ? 1 : 2;
    const isAboutSection = (question: Item): boolean =>
      namesSection(wordingOf(question), section) || countShared(question, topic) >= enough;
    if (questions.some(isAboutSection)) return 'found';
    return cited ? 'unrelated' : 'missing';
  }

  if (cited) return 'found';
  const topic = stemsOf(`${reason || sentence.text} ${section?.name ?? ''}`);
  return questions.some((question) => countShared(question, topic) > 0) ? 'found' : 'guess';
}

/** Whether the section is one paragraph that is short, or that begins with its TBD. */
function isOnlyANote({ blocks }: PrdSection, reason: string): boolean {
  const note = only(blocks.filter(({ kind }) => !['heading', 'html', 'rule'].includes(kind)));
  const words = wordsOf(note?.text ?? '');
  return (
    note !== undefined &&
    (words[0] === 'tbd' || words.length - wordsOf(reason).length <= MAX_NOTE_WORDS)
  );
}

function namesSection(question: string, { name, entry }: PrdSection): boolean {
  const topic = entry?.role && SECTION_TOPICS[entry.role];
  return mentions(question, name) || topic?.test(question) === true;
}

function countShared(question: Item, topic: readonly string[]): number {
  return stemsOf(wordingOf(question)).filter((stem) => topic.includes(stem)).length;
}

function stemsOf(text: string): string[] {
  const stems = wordsOf(text)
    .filter((word) => word.length > 2 && word !== 'tbd' && !isFunctionWord(word))
    .map((word) => word.replace(/s$/, '').slice(0, 5));
  return unique(stems);
}
