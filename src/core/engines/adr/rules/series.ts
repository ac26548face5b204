/** Rules that compare the ADRs of a folder with one another. */

import { groupBy, uniqueBy } from '../../../collections';
import { reportAt } from '../../../findings/rule';
import { wholeOf } from '../../../markdown/prose';
import { readable } from '../../../markdown/readable';
import { memoize } from '../../../memoize';
import { isAnnex } from '../../../specs/plainAdr/discover';
import { recordPath, seriesOf } from '../../../specs/plainAdr/names';
import { statusText, titleSpan, type PlainAdr } from '../../../specs/plainAdr/plainAdr';
import { adrAt, referencesIn, resolveReference } from '../../../specs/plainAdr/references';
import { successionsOf, type Succession } from '../../../specs/plainAdr/successions';
import { replace } from '../../../text/edit';
import { baseName, stemOf } from '../../../text/paths';
import { linkTo, markSuperseded, noteSupersedes } from '../authoring/status';
import { siblingsOf, type AdrRule } from './adrRule';

const duplicateNumber: AdrRule = {
  id: 'adr/duplicate-number',
  severity: 'warning',
  summary: 'Two ADRs in one folder have the same number.',
  advice: 'Two branches probably took the same number. Give the newer record the next free one.',
  *check(subject) {
    const { adr } = subject;
    if (adr.number === undefined || isAnnex(adr.file)) return;
    const siblings = siblingsOf(subject).filter(
      ({ name }) => seriesOf(name) === seriesOf(adr.name),
    );
    const others = siblings.filter(
      (other) => other !== adr && other.number === adr.number && !isAnnex(other.file),
    );
    if (others.length === 0) return;
    const next = Math.max(...siblings.map(({ number = 0 }) => number)) + 1;
    const names = others.map(({ file }) => baseName(recordPath(file.path))).join(' and ');
    yield reportAt(
      adr.file,
      titleSpan(adr),
      `${names} also has the number ${adr.number}. Give the newer record the next free number, ${next}.`,
      {
        subject: names,
        related: others.map((other) => reportAt(other.file, titleSpan(other), other.title)),
      },
    );
  },
};

const brokenLink: AdrRule = {
  id: 'adr/broken-supersede-link',
  hasSafeFix: true,
  severity: 'warning',
  summary: 'A superseded ADR names no successor, or its link to another ADR is broken.',
  advice: 'Link to the record that replaces this one, by its file.',
  needs: ({ project }) => (project.host.isLoneFile ? 'the other ADRs of its folder' : undefined),
  *check({ adr, adrs, project }) {
    const { file, status } = adr;
    const successions = successionsOf(file);
    for (const { reference } of successions) {
      const target = resolveReference(adrs, reference, file.path);
      const { path, number } = reference;
      const isLive = path === undefined || (project.file(path) ?? adrAt(adrs, path)) !== undefined;
      if (target === adr && isLive)
        yield reportAt(file, reference, 'An ADR cannot supersede itself.');
      else if (path === undefined ? !adrs.some((each) => each.number === number) : !isLive)
        yield reportAt(
          file,
          reference,
          path === undefined ? `There is no ADR ${number}.` : `${path} does not exist.`,
          {
            fix:
              target && target !== adr
                ? {
                    title: `Link to ${baseName(target.file.path)}`,
                    edits: [replace(file, reference, linkTo(target, adr))],
                    needsReview: target.number !== number,
                  }
                : undefined,
          },
        );
    }
    const namesNoSuccessor =
      /^(?:super[sc]eded|replaced)(?: by)?\W*$/i.test(statusText(adr) ?? '') &&
      !pointsElsewhere(adr) &&
      !successions.some(({ role }) => role === 'superseded');
    if (
      status &&
      namesNoSuccessor &&
      incomingLinks(adr, adrs).every(({ role }) => role !== 'supersedes')
    )
      yield reportAt(
        file,
        status,
        'This ADR is superseded, but does not say what replaces it. Link to its successor.',
      );
  },
};

/** Whether a link, an id or "superseded by …" follows the status, before the next heading. */
function pointsElsewhere({ file, status }: PlainAdr): boolean {
  const [below = ''] = readable(file).text.slice(status?.start).split('\n#', 1);
  return /\]\(|\bADR[- ]?\d|(?:super[sc]eded|replaced) by (?!n\/a|none)\w/i.test(below);
}

/** The supersede links from other ADRs to this one. */
function incomingLinks(
  adr: PlainAdr,
  adrs: readonly PlainAdr[],
): (Succession & { other: PlainAdr })[] {
  return (linksByTarget(adrs).get(adr) ?? []).filter(({ other }) => other !== adr);
}

const linksByTarget = memoize((adrs: readonly PlainAdr[]) =>
  groupBy(
    adrs.flatMap((other) =>
      successionsOf(other.file).map((succession) => ({ ...succession, other })),
    ),
    // A broken link is mended first, since its target is only a guess.
    ({ reference, other }) =>
      reference.path === undefined
        ? resolveReference(adrs, reference, other.file.path)
        : adrAt(adrs, reference.path),
  ),
);

const missingBackLink: AdrRule = {
  id: 'adr/missing-back-link',
  hasSafeFix: true,
  severity: 'warning',
  summary: 'One ADR supersedes another, and only one of the two says so.',
  advice: 'A reader may arrive at either record, so each should name the other.',
  *check({ adr, adrs }) {
    const { file } = adr;
    for (const { other, role, isPartial, reference } of uniqueBy(
      incomingLinks(adr, adrs),
      ({ other }) => other,
    )) {
      const linksBack = mentions(adr, other, adrs) || (role === 'supersedes' && isRetired(adr));
      // A proposal supersedes nothing until it is accepted.
      const isPending =
        role === 'supersedes' &&
        /^(?:proposed|draft|pending|rejected)/i.test(statusText(other) ?? '');
      if (linksBack || isPartial || isPending) continue;
      const isSuperseded = role === 'supersedes';
      yield reportAt(
        file,
        adr.status ?? titleSpan(adr),
        `${other.id} says that it ${isSuperseded ? 'supersedes' : 'is superseded by'} this ADR, but this ADR does not mention it. Link back to it.`,
        {
          related: [reportAt(other.file, reference, `In ${other.id}`)],
          fix: isSuperseded
            ? {
                title: `Mark as superseded by ${other.id}`,
                edits: markSuperseded(adr, other),
                needsReview: true,
              }
            : { title: `Say that this supersedes ${other.id}`, edits: noteSupersedes(adr, other) },
        },
      );
    }
  },
};

/** Any mention leads a reader to the other record, whatever verb it has. */
function mentions({ file }: PlainAdr, other: PlainAdr, adrs: readonly PlainAdr[]): boolean {
  return (
    [
      ...referencesIn(file, wholeOf(readable(file))),
      ...successionsOf(file).map(({ reference }) => reference),
    ].some((reference) =>
      reference.path === undefined
        ? reference.number === other.number
        : resolveReference(adrs, reference, file.path) === other,
    ) || file.text.includes(stemOf(recordPath(other.file.path)))
  );
}

/** It names a successor already, so a later record that also replaces it is reached through that. */
function isRetired({ file }: PlainAdr): boolean {
  return successionsOf(file).some(({ role, isPartial }) => role === 'superseded' && !isPartial);
}

export const seriesRules = [duplicateNumber, brokenLink, missingBackLink];
