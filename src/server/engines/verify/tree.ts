import { isUrgent, type Row, type Section, type Verdict } from '../../../core/service/verify';
import { baseName } from '../../../core/text/paths';
import { formatLocation } from '../../../core/text/position';
import { capitalize } from '../../../core/text/wording';
import { childrenFrom, type Branch, type ViewContent } from '../../features/branch';
import { BAD, DOUBTFUL, SEVERITY_ICONS } from '../../features/labels';
import type { Icon, Refusable } from '../../protocol';
import type { CurrentChange } from '../../worker/jobs';
import { TASK_LABELS } from '../tasks/labels';

/** Nothing here is green, because no test has been run. */
const VERDICT_ICONS: Readonly<Record<Verdict, Icon>> = {
  blocked: BAD,
  look: DOUBTFUL,
  clear: { id: 'git-compare' },
  empty: { id: 'git-commit' },
};

const ROW_ICONS: Readonly<Record<Row['kind'], Icon>> = {
  ...SEVERITY_ICONS,
  supported: TASK_LABELS.supported.icon,
  doubtful: TASK_LABELS.doubtful.icon,
  contradicted: TASK_LABELS.contradicted.icon,
  changed: TASK_LABELS.changed.icon,
  unverifiable: TASK_LABELS.unverifiable.icon,
  command: { id: 'copy' },
  test: { id: 'beaker' },
  'test file': { id: 'file' },
  spec: { id: 'book' },
  unknown: { id: 'circle-slash' },
};

/** The verdict, and then section → row → evidence. */
export function changeTree(answer: Refusable<CurrentChange>): ViewContent {
  if ('refusal' in answer) {
    const label = `The change cannot be verified: ${answer.refusal}`;
    return { branches: [{ key: 'verdict', label, tooltip: label, icon: ROW_ICONS.unknown }] };
  }
  const { verdict, summary, range, sections } = answer.result;
  const tooltip = `${summary}\nThe change is ${range}.`;
  return {
    branches: [
      { key: 'verdict', label: summary, tooltip, icon: VERDICT_ICONS[verdict] },
      ...sections.map(sectionBranch),
    ],
  };
}

function sectionBranch({ title, tally, rows }: Section): Branch {
  const worst = rows.find(isUrgent);
  return {
    key: title,
    label: title,
    description: tally,
    tooltip: tally || title,
    icon: worst ? ROW_ICONS[worst.kind] : { id: 'list-flat' },
    startsOpen: worst !== undefined,
    children: childrenFrom(rows, rowBranch),
  };
}

/** The sidebar is narrow, so a finding is labelled by its rule and a file by its name. */
function shortLabelOf({ kind, rule, location }: Row): string | undefined {
  if (rule !== undefined) return capitalize(baseName(rule).replaceAll('-', ' '));
  return kind === 'test file' && location ? baseName(location.path) : undefined;
}

function rowBranch(row: Row, index: number): Branch {
  const { kind, text, location, details = [] } = row;
  const [label, place] = [shortLabelOf(row), location && formatLocation(location)];
  return {
    key: `row ${index}`,
    label: label ?? text,
    description: label === undefined ? place && baseName(place) : text,
    tooltip: [text, ...details.map((each) => each.text), place ?? []].flat().join('\n'),
    icon: ROW_ICONS[kind],
    location,
    textToCopy: kind === 'command' ? text : undefined,
    children: childrenFrom(details, (detail, at) => ({
      key: `detail ${at}`,
      label: detail.text,
      tooltip: detail.text,
      icon: { id: 'dash' },
      location: detail.location ?? location,
    })),
  };
}
