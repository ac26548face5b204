/** What each tier's rows come to, in the reader's words. Each is one line of markdown. */

import { groupBy, sum, unique } from '../../collections';
import { escapeMarkdown } from '../../markdown/plainText';
import { count } from '../../text/wording';
import {
  ACTIVE_DAYS,
  FEWEST_SHARED_COMMITS,
  MAX_DEPTH,
  NOT_APPLICABLE,
  type Row,
  type TierName,
} from './tiers';
import { asCode, countThat, rankIn, sample, times, type Namer } from './wording';

export interface Judgement {
  readonly text: string;
  /** Someone who changes the target should know this first. */
  readonly isWarning?: boolean;
}

const HIGH_COMPLEXITY = 15;
/** A hotspot is in this top share of the repository, and is not merely new. */
const HOTSPOT = { share: 0.1, commits: 3 };
/** PageRank is also high for the one helper of a hub. */
const FEWEST_HUB_CALLERS = 3;

export function judge<Name extends TierName>(
  tier: Name,
  rows: readonly Row<Name>[],
  dark: boolean | string,
  name: Namer = asCode,
): Judgement {
  if (dark === false) return JUDGES[tier](rows, name);
  if (dark === NOT_APPLICABLE) return { text: 'The project has no specs.' };
  const cause = dark === true ? '' : `: ${escapeMarkdown(dark).replace(/\.$/, '')}`;
  return { text: `This is not known${cause}.` };
}

type Judge<Name extends TierName> = (rows: readonly Row<Name>[], name: Namer) => Judgement;

const JUDGES: { readonly [Name in TierName]: Judge<Name> } = {
  'objective-symbols'(rows, name) {
    const [top] = rows.toSorted((a, b) => b.complexity - a.complexity);
    if (!top) return { text: 'It holds no function, class or other definition.' };
    const size = `${count(top.complexity - 1, 'branch', 'branches')} in ${count(top.lines, 'line')}`;
    if (top.complexity > HIGH_COMPLEXITY)
      return { text: `${name(top.symbol)} is complex, with ${size}.`, isWarning: true };
    return {
      text:
        rows.length > 1
          ? `Nothing here is complex. The most involved is ${name(top.symbol)}, with ${size}.`
          : `${name(top.symbol)} is not complex, with ${size}.`,
    };
  },

  callers(rows, name) {
    if (rows.length === 0) return { text: 'No call to it was found outside the tests.' };
    const callersOf = (some: typeof rows): string =>
      sample(
        some.map(({ caller }) => caller),
        name,
      );
    const broken = rows.filter((row) => row.broken);
    if (broken.length > 0)
      return {
        text: `What this change renames, moves or deletes is still called by ${callersOf(broken)}.`,
        isWarning: true,
      };
    const places = count(sum(rows.map(({ sites }) => sites)), 'place');
    return { text: `It is called from ${places} in ${filesOf(rows)}, by ${callersOf(rows)}.` };
  },

  callees(rows, name) {
    const own = unique(rows.filter(({ external }) => !external).map(({ callee }) => callee));
    const imported = unique(rows.filter(({ external }) => external).map(({ callee }) => callee));
    const ofProject =
      own.length === 0
        ? 'No call to other code of this project was found.'
        : `It relies on ${count(own.length, 'definition')} of this project: ${sample(own, name)}.`;
    return {
      text:
        imported.length > 0
          ? `${ofProject} From libraries it calls ${sample(imported)}.`
          : ofProject,
    };
  },

  'blast-radius'(rows) {
    if (rows.length === 0) return { text: 'No other production code was found to depend on it.' };
    const direct = rows.filter(({ depth }) => depth === 1).length;
    const further =
      rows.length > direct ? `, and ${rows.length - direct} more within ${MAX_DEPTH} steps` : '';
    return {
      text: `${countThat(direct, 'definition', 'depend')} on it directly${further}, in ${filesOf(rows)}.`,
    };
  },

  'test-posture'(rows, name) {
    const [first] = rows;
    if (!first) return { text: 'It holds no function that a test could call.' };
    const unreached = rows
      .filter((row) => isUncalled(row) && !row.reachable)
      .map(({ symbol }) => symbol);
    const called = rows.length - rows.filter(isUncalled).length;
    const share =
      rows.length > 1 ? `Tests call ${called} of its ${rows.length} functions directly.` : '';
    if (unreached.length > 0)
      return {
        text: `No test is known to reach ${sample(unreached, name)}. ${share}`.trim(),
        isWarning: true,
      };
    if (share)
      return {
        text: called < rows.length ? `${share} They may reach the rest through other code.` : share,
      };
    if (called > 0) return { text: `${countThat(first.tc, 'test', 'call')} it directly.` };
    return {
      text:
        first.indirect_tests > 0
          ? `No test calls it directly, but ${countThat(first.indirect_tests, 'test', 'reach', 'reaches')} it through other code.`
          : 'No test calls it or its callers directly, but tests further away may reach it.',
    };
  },

  surprises(rows, name) {
    const [top, ...others] = rows.filter((row) => !row.artifact_suspected);
    const suspects = rows.filter((row) => row.artifact_suspected).length;
    const namesakes =
      suspects > 0
        ? ` In ${count(suspects, 'call')} a name matches, but another function is probably meant.`
        : '';
    if (!top) return { text: `None of its calls is unusual for this project.${namesakes}` };
    const more =
      others.length > 0
        ? ` So ${others.length === 1 ? 'does' : 'do'} ${count(others.length, 'other call')}.`
        : '';
    return {
      text: `The call from ${name(top.caller, top)} to ${name(top.callee)} joins two folders that seldom meet.${more}${namesakes}`,
    };
  },

  churn(rows, name) {
    const ranked = rows.toSorted((a, b) => a.rank - b.rank);
    const isHigh = ({ rank, rank_of: total }: Row<'churn'>): boolean =>
      rank <= Math.ceil(total * HOTSPOT.share);
    const hot = ranked.find((row) => isHigh(row) && row.commits >= HOTSPOT.commits);
    const top = hot ?? ranked[0];
    if (!top) return { text: 'No commit is traced to it, as with new or deleted code.' };
    const standing = `ranks ${rankIn(top)} in the repository for recent change and complexity`;
    const commits = `${count(top.commits, 'commit')}, the last on ${top.last_changed}`;
    if (hot)
      return {
        text: `${name(hot.symbol)} is a hotspot: it ${standing}, with ${commits}.`,
        isWarning: true,
      };
    const subject =
      rows.length > 1 ? `Nothing here is a hotspot: ${name(top.symbol)}` : 'It is no hotspot: it';
    return { text: `${subject} ${standing}, ${isHigh(top) ? 'but has only' : 'with'} ${commits}.` };
  },

  'co-change'(rows, name) {
    const ranked = rows.toSorted((a, b) => b.shared_commits - a.shared_commits);
    const hidden = ranked.find((row) => !row.has_edge);
    const top = hidden ?? ranked[0];
    if (!top)
      return {
        text: `Nothing regularly changes with it, which takes at least ${FEWEST_SHARED_COMMITS} shared commits.`,
      };
    const pair = `${name(top.partner)} has changed together with ${name(top.symbol)} ${times(top.shared_commits)}`;
    return hidden
      ? {
          text: `${pair}, though no call joins them. It may need a change too.`,
          isWarning: top.level === 'symbol',
        }
      : { text: `${pair}, which a call between them explains.` };
  },

  'community-span'(rows) {
    const labels = communitiesIn(rows);
    if (labels.length === 0) return { text: 'No call ties it to other production code.' };
    return {
      text:
        labels.length > 1
          ? `It lies in ${labels.length} clusters of code, around ${sample(labels)}, so a change may concern several parts of the project.`
          : `It lies within one cluster of code, most of which is in ${sample(labels)}.`,
    };
  },

  centrality(rows, name) {
    const hub = rows.find((row) => row.hub && row.fan_in >= FEWEST_HUB_CALLERS);
    const top = hub ?? rows[0];
    if (!top) return { text: 'It has no rank, because no call ties it to other production code.' };
    const standing = `ranks ${rankIn(top)} in the repository for how much code leans on it`;
    return hub
      ? {
          text: `${name(hub.symbol)} is a hub: it ${standing}, and has ${count(hub.fan_in, 'direct user')}.`,
          isWarning: true,
        }
      : { text: `${name(top.symbol)} ${standing}, with ${count(top.fan_in, 'direct user')}.` };
  },

  similar(rows, name) {
    const [top] = rows;
    if (!top) return { text: 'No other function looks like a copy of it.' };
    const more = rows.length > 1 ? ` There are ${rows.length} such pairs.` : '';
    return {
      text: `${name(top.other)} is ${Math.round(top.similarity * 100)}% like ${name(top.symbol)}, and may need the same change.${more}`,
      isWarning: true,
    };
  },

  'fix-history'(rows) {
    const [last] = rows;
    if (!last) return { text: 'No commit to it is described as a fix or a revert.' };
    const hasRevert = rows.some(({ kind }) => kind === 'revert');
    const when = `${rows.length > 1 ? 'most recently ' : ''}on ${last.date}`;
    return {
      text: `It has been ${hasRevert ? 'fixed or reverted' : 'fixed'} ${times(rows.length)}, ${when}: “${escapeMarkdown(last.subject)}”.`,
      isWarning: rows.length > 1 || hasRevert,
    };
  },

  ownership(rows) {
    if (rows.length === 0) return { text: 'No commit by a person has changed it.' };
    const active = rows.find((row) => row.active);
    if (!active)
      return {
        text: `Nobody who wrote it has committed in the repository's last ${ACTIVE_DAYS} days.`,
      };
    const total = count(sum(rows.map(({ commits }) => commits)), 'commit');
    return {
      text: `${escapeMarkdown(active.author)} made ${active.commits} of its ${total}, and is still active.`,
    };
  },

  governance(rows) {
    if (rows.length === 0) return { text: 'No spec names it or its file.' };
    const linked = rows.filter((row) => !isParent(row));
    const own = linked.filter(({ level }) => level === 'symbol').length;
    const ways = [
      [own, 'directly'],
      [linked.length - own, 'through its file'],
      [rows.length - linked.length, 'as parents of those'],
    ] as const;
    const found = ways.filter(([amount]) => amount > 0);
    const how =
      found.length > 1 ? `: ${found.map((way) => way.join(' ')).join(', ')}` : ` ${found[0]?.[1]}`;
    return { text: `${countThat(rows.length, 'spec', 'govern')} it${how}.` };
  },

  'coverage-gaps'(rows) {
    const unfollowed = sum(unfollowedIn(rows, 'callers', 'callees').map((row) => row.count));
    const always = 'A call through a name that is computed at run time is never seen.';
    if (unfollowed > 0)
      return {
        text: `The calls could not be followed in ${count(unfollowed, 'place')}, so more code may be involved. ${always}`,
      };
    return {
      text:
        rows.length > 0
          ? `Some input was left out or does not apply. ${always}`
          : `No blind spot is known. ${always}`,
    };
  },
};

function filesOf(rows: readonly { readonly path?: string }[]): string {
  return count(unique(rows.map(({ path }) => path)).length, 'file');
}

/** The gaps that are about calls, and not about a tier's being dark or cut short. */
export function unfollowedIn(
  gaps: readonly Row<'coverage-gaps'>[],
  ...tiers: readonly string[]
): Row<'coverage-gaps'>[] {
  return gaps.filter(({ tier, kind }) => kind === 'call' && tiers.includes(tier));
}

export function isParent({ link }: Row<'governance'>): boolean {
  return link.startsWith('parent of ');
}

export function isUncalled(row: Row<'test-posture'>): boolean {
  return row.tc === 0 || row.test_caller_count === 0;
}

/** The label of each community. An isolated symbol is in none. */
export function communitiesIn(rows: readonly Row<'community-span'>[]): string[] {
  const placed = rows.filter(({ community_id: id }) => id !== null);
  return [...groupBy(placed, ({ community_id: id }) => id).values()].map(
    ([first]) => first?.label ?? '',
  );
}
