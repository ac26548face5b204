import { escapeMarkdown } from '../../../markdown/plainText';
import { joinParagraphs } from '../../../text/wording';
import { answersOf, noticeOf, QUESTIONS, type Question } from '../answers';
import type { Dossier } from '../dossier';
import { LinkMaker } from './links';

/** The five answers, for a terminal. */
export function answersAsText(dossier: Dossier): string {
  const links = new LinkMaker(dossier, '');
  const answers = answersOf(dossier, (name) => escapeMarkdown(links.labelOf(name)));
  const notice = noticeOf(dossier);
  const unescaped = (markdown: string): string => markdown.replace(/\\(\W|_)/g, '$1');
  return joinParagraphs([
    notice === undefined ? [] : [notice],
    ...Object.entries(answers).map(([question, { summary, items, note, commands = [] }]) => [
      QUESTIONS[question as Question],
      ...[summary, ...items.map((item) => `- ${item}`), ...(note ? [note] : [])].map(
        (line) => `  ${unescaped(line)}`,
      ),
      ...commands.map((command) => `    ${command}`),
    ]),
  ]);
}
