import { didYouMean } from '../../../findings/didYouMean';
import { reportAt } from '../../../findings/rule';
import { frontMatterOf } from '../../../markdown/frontMatter';
import { find, wordsOf } from '../../../markdown/prose';
import { NUMBERED, statusText, TITLE_NUMBER, titleSpan } from '../../../specs/plainAdr/plainAdr';
import { insertParagraphs, replace } from '../../../text/edit';
import { stemOf } from '../../../text/paths';
import { capitalize } from '../../../text/wording';
import { setStatus } from '../authoring/status';
import type { AdrRule } from './adrRule';
import { isPlaceholder } from './sections';

const STATUSES = `proposed accepted rejected deprecated superseded supersedes draft pending
  approved amended amends reverted withdrawn obsolete implemented adopted active deferred hold review decided`.split(
  /\s+/,
);

/** Common misspellings: accepted, but never suggested. */
const MISSPELLED = ['superceded', 'supercedes'];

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
      const words = capitalize(stemOf(file.path).replace(NUMBERED, '').replace(/[-_]+/g, ' '));
      const { end } = frontMatterOf(file);
      const text = `# ${format === 'nygard' ? `${number}. ` : ''}${words}`;
      const edits = [
        insertParagraphs(file, end === 0 ? 0 : Math.min(end + 1, file.text.length), text),
      ];
      yield reportAt(file, titleSpan(adr), 'This ADR has no title. Begin it with a "# " heading.', {
        fix: { title: "Add a title from the file's name", edits },
      });
    }
    const written = heading && find(heading, TITLE_NUMBER);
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

const status: AdrRule = {
  id: 'adr/status',
  severity: 'warning',
  summary: "An ADR's status is unknown, or a Nygard ADR has none.",
  advice: 'Use a status such as proposed, accepted or superseded, or add your own to adr.statuses.',
  *check({ adr, project }) {
    const { file, status: written, format } = adr;
    if (!written) {
      const fix = { title: 'Set the status to Proposed', edits: setStatus(adr, 'Proposed') };
      if (format === 'nygard')
        yield reportAt(file, titleSpan(adr), 'This ADR has no status.', { fix });
      return;
    }
    const configured = project.config().settings.adr?.statuses ?? [];
    const words = wordsOf(statusText(adr) ?? '');
    const isKnown =
      words.slice(0, 3).some((word) => STATUSES.includes(word) || MISSPELLED.includes(word)) ||
      configured.some((each) => wordsOf(each).every((word, index) => words[index] === word));
    if (isKnown || isPlaceholder(written.text)) return;
    const first = find(written, /\p{L}+/u) ?? written;
    const options = [...STATUSES, ...configured].map((each) =>
      /^\p{Lu}/u.test(file.slice(first)) ? capitalize(each) : each,
    );
    const { hint, fix } = didYouMean(file, first, options);
    const advice = hint || ' Use one such as proposed or accepted, or add it to adr.statuses.';
    yield reportAt(file, written, `"${statusText(adr)}" is not a known status.${advice}`, { fix });
  },
};

const date: AdrRule = {
  id: 'adr/date',
  severity: 'warning',
  summary: "An ADR's date is no real day. A Nygard ADR with none gets a note.",
  advice: 'Write the day of the decision as YYYY-MM-DD.',
  *check({ adr }) {
    const { file, date: written, format } = adr;
    if (!written && format === 'nygard')
      yield reportAt(
        file,
        titleSpan(adr),
        'This ADR has no date. Add a line such as "Date: 2026-03-02".',
        { severity: 'info' },
      );
    if (written && !isPlaceholder(written.text) && !isValidDate(written.text))
      yield reportAt(file, written, `${written.text} is not a date. Write it as YYYY-MM-DD.`);
  },
};

/** Accepts year-month-day, day-month-year, month-day-year, and dates with a month's name. */
function isValidDate(text: string): boolean {
  const exists = (year = '', month = '', day = ''): boolean => {
    const actual = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
    return actual.getUTCMonth() === Number(month) - 1 && actual.getUTCDate() === Number(day);
  };
  const [, ...yearFirst] = /\b(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?(?!\d)/.exec(text) ?? [];
  if (yearFirst.length > 0) return exists(yearFirst[0], yearFirst[1], yearFirst[2] ?? '1');
  const [, first, second, year] = /\b(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b/.exec(text) ?? [];
  if (year !== undefined) return exists(year, first, second) || exists(year, second, first);
  return /\p{L}{3}.{0,40}\b\d{4}\b|\d{4}年/u.test(text);
}

export const headerRules = [title, status, date];
