import { groupBy } from '../../../collections';
import { addToSetting } from '../../../findings/addToSetting';
import { didYouMean } from '../../../findings/didYouMean';
import { reportAt } from '../../../findings/rule';
import { find, wordsOf } from '../../../markdown/prose';
import { memoize } from '../../../memoize';
import { headerOf } from '../../../specs/plainAdr/facts';
import { statusText, titleSpan, type PlainAdr } from '../../../specs/plainAdr/plainAdr';
import { capitalize } from '../../../text/wording';
import { setStatus } from '../authoring/status';
import { isHabit, type AdrRule } from './adrRule';
import { isPlaceholder } from './placeholder';

const STATUSES = `proposed accepted rejected deprecated superseded supersedes draft pending
  approved amended amends reverted withdrawn obsolete implemented adopted active deferred hold review
  decided replaced replaces`.split(/\s+/);

/** Accepted, but never suggested: misspellings, and words that are near too many others. */
const ALSO_KNOWN =
  `superceded supercedes proposal agreed ratified final done complete completed open
  closed planned progress wip discussion consideration experimental provisional postponed declined
  cancelled canceled abandoned retired archived outdated invalidated`.split(/\s+/);

/** The words that a status begins with, before any date, link or remark. */
function phraseOf(adr: PlainAdr): string {
  const [lead = ''] =
    /\p{L}[\p{L}\p{M} -]*(?:(?<=\p{L})\d[\p{L}\d]*)?/u.exec(statusText(adr) ?? '') ?? [];
  return wordsOf(lead).slice(0, 3).join(' ');
}

/** A change log or a badge at the top of the record may give the status without a label. */
function lacksStatus({ file, status, heading }: PlainAdr): boolean {
  const opening = headerOf(file).filter(({ start }) => start !== heading?.start);
  return (
    !status && !opening.some(({ text }) => wordsOf(text).some((word) => STATUSES.includes(word)))
  );
}

const byPhrase = memoize((adrs: readonly PlainAdr[]) => groupBy(adrs, phraseOf));

export const statusRule: AdrRule = {
  id: 'adr/status',
  severity: 'warning',
  summary: "An ADR's status is unknown, or a Nygard ADR has none.",
  advice:
    'Use a status such as proposed, accepted or superseded, or add your own to adr.statuses. An unknown word is reported once, at the first record that has it.',
  *check(subject) {
    const { adr, adrs, project } = subject;
    const { file, status: written, format } = adr;
    if (!written) {
      const fix = { title: 'Set the status to Proposed', edits: setStatus(adr, 'Proposed') };
      if (format === 'nygard' && lacksStatus(adr) && !isHabit(subject, 'no status', lacksStatus))
        yield reportAt(file, titleSpan(adr), 'This ADR has no status.', { fix });
      return;
    }
    const configured = project.config().settings.adr?.statuses ?? [];
    const isKnown = (record: PlainAdr): boolean => {
      const words = wordsOf(statusText(record) ?? '').filter((word) => !/^\d/.test(word));
      return (
        words.some((word) => STATUSES.includes(word) || ALSO_KNOWN.includes(word)) ||
        configured.some((each) => wordsOf(each).every((word, index) => words[index] === word))
      );
    };
    const phrase = phraseOf(adr);
    if (phrase === '' || isKnown(adr) || isPlaceholder(written.text)) return;

    const first = find(written, /\d{0,9}\p{L}+/u) ?? written;
    const options = [...STATUSES, ...configured].map((each) =>
      /^\p{Lu}/u.test(file.slice(first)) ? capitalize(each) : each,
    );
    const { hint, fix } = didYouMean(file, first, options);
    const unknown = `"${statusText(adr)}" is not a known status.`;
    if (fix) {
      yield reportAt(file, written, unknown + hint, { fix });
      return;
    }
    const [earliest, ...others] =
      byPhrase(adrs)
        .get(phrase)
        ?.filter((each) => !isKnown(each)) ?? [];
    // A team with a layout of its own, or in another language, has its own statuses too.
    if (earliest !== adr || format === 'own') return;
    yield reportAt(
      file,
      written,
      `${unknown} Use one such as proposed or accepted, or add it to adr.statuses.`,
      {
        fix: addToSetting(project, ['adr', 'statuses'], phrase),
        related: others.map((other) =>
          reportAt(other.file, other.status ?? titleSpan(other), `Also in ${other.id}`),
        ),
      },
    );
  },
};
