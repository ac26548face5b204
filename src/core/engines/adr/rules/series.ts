/** Rules that compare the ADRs of a folder with one another. */

import { groupBy, uniqueBy } from '../../../collections';
import { reportAt } from '../../../findings/rule';
import { memoize } from '../../../memoize';
import { statusText, titleSpan, type PlainAdr } from '../../../specs/plainAdr/plainAdr';
import {
  resolveReference,
  successionsOf,
  type Succession,
} from '../../../specs/plainAdr/references';
import { replace } from '../../../text/edit';
import { baseName, folderOf, stemOf } from '../../../text/paths';
import { linkTo, markSuperseded, noteSupersedes } from '../authoring/status';
import type { AdrRule } from './adrRule';

const byFolder = memoize((adrs: readonly PlainAdr[]) =>
  groupBy(adrs, ({ file }) => folderOf(file.path)),
);

const duplicateNumber: AdrRule = {
  id: 'adr/duplicate-number',
  severity: 'warning',
  summary: 'Two ADRs in one folder have the same number.',
  advice: 'Two branches probably took the same number. Give the newer record the next free one.',
  *check({ adr, adrs }) {
    const siblings = byFolder(adrs).get(folderOf(adr.file.path)) ?? [];
    // 0007-title.fr.md is a translation of 0007-title.md.
    const name = ({ file }: PlainAdr): string =>
      stemOf(file.path).replace(/\.[a-z]{2}(?:-\w+)?$/i, '');
    const others = siblings.filter(
      (other) => other.number === adr.number && name(other) !== name(adr),
    );
    if (adr.number === undefined || others.length === 0) return;
    const next = Math.max(...siblings.map(({ number = 0 }) => number)) + 1;
    const names = others.map(({ file }) => baseName(file.path)).join(' and ');
    yield reportAt(
      adr.file,
      titleSpan(adr),
      `${names} also has the number ${adr.number}. Give the newer the next free one, ${next}.`,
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
  summary: 'A superseded ADR names no successor, or a supersede link leads nowhere.',
  advice: 'Link to the record that replaces this one, by its file.',
  needs: ({ project }) => (project.host.isLoneFile ? 'the other ADRs of its folder' : undefined),
  *check({ adr, adrs, project }) {
    const { file, status } = adr;
    const successions = successionsOf(file);
    for (const { reference } of successions) {
      const target = resolveReference(adrs, reference, file.path);
      const { path, number } = reference;
      if (target === adr) yield reportAt(file, reference, 'An ADR cannot supersede itself.');
      else if (
        path === undefined ? !adrs.some((each) => each.number === number) : !project.file(path)
      )
        yield reportAt(
          file,
          reference,
          path === undefined ? `There is no ADR ${number}.` : `${path} does not exist.`,
          {
            fix: target && {
              title: `Link to ${baseName(target.file.path)}`,
              edits: [replace(file, reference, linkTo(target, adr))],
            },
          },
        );
    }
    const namesNoSuccessor =
      /^super[sc]eded(?: by)?\W*$/i.test(statusText(adr) ?? '') &&
      !successions.some(({ role }) => role === 'superseded');
    if (
      status &&
      namesNoSuccessor &&
      incomingLinks(adr, adrs).every(({ role }) => role !== 'supersedes')
    )
      yield reportAt(
        file,
        status,
        'This ADR is superseded, but does not say by which. Link to its successor.',
      );
  },
};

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
    ({ reference, other }) => resolveReference(adrs, reference, other.file.path),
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
      const linksBack = successionsOf(file).some(
        (own) => own.role !== role && resolveReference(adrs, own.reference, file.path) === other,
      );
      // A proposal supersedes nothing until it is accepted.
      const isPending =
        role === 'supersedes' &&
        /^(?:proposed|draft|pending|rejected)/i.test(statusText(other) ?? '');
      if (linksBack || isPartial || isPending) continue;
      const isSuperseded = role === 'supersedes';
      yield reportAt(
        file,
        adr.status ?? titleSpan(adr),
        `${other.id} says that it ${isSuperseded ? 'supersedes' : 'is superseded by'} this ADR, which does not say so. Link back to it.`,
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

export const seriesRules = [duplicateNumber, brokenLink, missingBackLink];
