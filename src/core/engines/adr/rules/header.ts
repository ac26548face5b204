import { reportAt } from '../../../findings/rule';
import { frontMatterOf } from '../../../markdown/frontMatter';
import { afterMarks } from '../../../markdown/marks';
import { plainText } from '../../../markdown/plainText';
import { find } from '../../../markdown/prose';
import { headerOf } from '../../../specs/plainAdr/facts';
import { TITLE_NUMBER, titleSpan, type PlainAdr } from '../../../specs/plainAdr/plainAdr';
import { insertParagraphs, replace } from '../../../text/edit';
import { capitalize } from '../../../text/wording';
import { isHabit, type AdrRule } from './adrRule';
import { isPlaceholder } from './placeholder';
import { statusRule } from './status';

const title: AdrRule = {
  id: 'adr/title',
  hasSafeFix: true,
  severity: 'warning',
  summary: "An ADR has no title, or the number in its title is not its file's.",
  advice:
    'Begin the record with a level-1 heading, numbered as its file is if the format numbers titles.',
  *check({ adr }) {
    const { file, heading, number, format } = adr;
    if (adr.title === '' && !heading) {
      const words = capitalize(adr.name.slug.replace(/[-_]+/g, ' ')) || adr.id;
      const { end } = frontMatterOf(file);
      const text = `# ${format === 'nygard' && number !== undefined ? `${number}. ` : ''}${words}`;
      const edits = [
        insertParagraphs(file, end === 0 ? 0 : Math.min(end + 1, file.text.length), text),
      ];
      yield reportAt(file, titleSpan(adr), 'This ADR has no title. Begin it with a "# " heading.', {
        fix: { title: "Add a title from the file's name", edits },
      });
    }
    const written = heading && find(afterMarks(heading), TITLE_NUMBER);
    const digits = written && find({ ...written, text: written.match[0] }, /\d+/);
    if (!digits || number === undefined || Number(digits.match[0]) === number) return;
    const corrected = String(number).padStart(
      digits.match[0].startsWith('0') ? digits.match[0].length : 1,
      '0',
    );
    yield reportAt(
      file,
      digits,
      `The title has the number ${digits.match[0]}, but the file is number ${number}.`,
      {
        fix: {
          title: `Change to ${corrected}`,
          edits: [replace(file, digits, corrected)],
          needsReview: true,
        },
      },
    );
  },
};

const date: AdrRule = {
  id: 'adr/date',
  severity: 'warning',
  summary: "An ADR's date is not a valid date, or a Nygard ADR has no date.",
  advice: 'Write the day of the decision as YYYY-MM-DD.',
  *check(subject) {
    const { adr } = subject;
    const { file, date: written, format } = adr;
    if (format === 'nygard' && isUndated(adr) && !isHabit(subject, 'no date', isUndated))
      yield reportAt(
        file,
        titleSpan(adr),
        'This ADR has no date. Add a line such as "Date: 2026-03-02".',
        { severity: 'info' },
      );
    if (written && isMisdated(adr) && !isHabit(subject, 'odd date', isMisdated))
      yield reportAt(file, written, `${written.text} is not a date. Write it as YYYY-MM-DD.`);
  },
};

const ANY_DATE = /(?<![\w/#])(?:19|20)\d\d(?!\w)|\b\d\d?[/.-]\d\d?[/.-]\d\d/;

/** A date in the status, a change log or anywhere else at the top of the record dates it too. */
function isUndated({ file, date: written, status }: PlainAdr): boolean {
  return !written && ![status, ...headerOf(file)].some((each) => each && ANY_DATE.test(each.text));
}

function isMisdated({ date: written }: PlainAdr): boolean {
  return (
    written !== undefined && !isPlaceholder(written.text) && !isValidDate(plainText(written.text))
  );
}

/** Accepts year-month-day, day-month-year, month-day-year, and dates with a month's name. */
function isValidDate(text: string): boolean {
  const exists = (year = '', month = '', day = ''): boolean => {
    const actual = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
    return actual.getUTCMonth() === Number(month) - 1 && actual.getUTCDate() === Number(day);
  };
  const [, ...yearFirst] =
    /\b(\d{4})[-/. –](\d\d?)(?:[-/. –](\d\d?))?(?!\d)/.exec(text) ??
    /\b(\d{4})(\d\d)(\d\d)\b/.exec(text) ??
    [];
  if (yearFirst.length > 0) return exists(yearFirst[0], yearFirst[1], yearFirst[2] ?? '1');
  const [, first, second, year] = /\b(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b/.exec(text) ?? [];
  if (year !== undefined) return exists(year, first, second) || exists(year, second, first);
  return /\p{L}{3}.{0,40}\b\d{4}\b|\b\d{4}\W\p{L}|\d{4}[年년]|^\d{4}$|^(?:Q\d|\d\d?) ?[ /.-]\d{4}$/u.test(
    text,
  );
}

export const headerRules = [title, statusRule, date];
