import type { Bearing, Evidence, JudgedTask, TaskState } from '../../../core/engines/tasks';
import { summarizeTasks } from '../../../core/service/taskSummary';
import type { Branch } from '../../features/branch';
import { BAD, GOOD, joinFacts, PENDING, type Label } from '../../features/labels';
import type { Icon } from '../../protocol';

const DOUBT: Icon = { id: 'question', color: 'list.warningForeground' };
const CHANGED: Icon = { id: 'history', color: 'editorInfo.foreground' };

export const TASK_LABELS: Readonly<Record<TaskState, Label & { readonly meaning: string }>> = {
  supported: { text: 'Supported', icon: GOOD, meaning: 'The work that it names is there.' },
  doubtful: {
    text: 'Doubtful',
    icon: DOUBT,
    meaning: 'Something is missing, although honest work can look like this.',
  },
  contradicted: {
    text: 'Contradicted',
    icon: BAD,
    meaning: 'The repository shows that this tick is untrue.',
  },
  changed: { text: 'Changed', icon: CHANGED, meaning: 'Its work has since moved or gone.' },
  unverifiable: {
    text: 'Unverifiable',
    icon: { id: 'dash' },
    meaning: 'It names no file, function or test by which the repository could confirm it.',
  },
  open: { text: 'Open', icon: PENDING, meaning: 'It is not ticked.' },
};

const BEARING_ICONS: Readonly<Record<Bearing, Icon>> = {
  supports: { ...GOOD, id: 'check' },
  doubts: DOUBT,
  contradicts: { ...BAD, id: 'close' },
  changed: CHANGED,
  unproven: { id: 'dash' },
  context: { id: 'info' },
};

export function evidenceIcon({ kind, bearing }: Evidence): Icon {
  return kind === 'commit' && bearing === 'context' ? { id: 'git-commit' } : BEARING_ICONS[bearing];
}

export function taskLabel({ state, looksDone }: JudgedTask): Label & { readonly meaning: string } {
  if (!looksDone) return TASK_LABELS[state];
  const meaning = 'All the work that it names is there, so it may be ready to tick.';
  return { ...TASK_LABELS[state], icon: { id: 'lightbulb' }, meaning };
}

/** For a list, a phase or a whole folder of lists. */
export function summaryLabel(tasks: readonly JudgedTask[]): Label {
  const { state, progress, counts } = summarizeTasks(tasks);
  return { text: joinFacts([progress, ...counts]), icon: TASK_LABELS[state].icon };
}

export function taskNode(judged: JudgedTask, index: number): Branch {
  const { id, title, location } = judged.task;
  const { text, icon, meaning } = taskLabel(judged);
  return {
    key: `task ${index}`,
    label: id === undefined ? title : `${id} ${title}`,
    tooltip: `${title}\n${text}. ${meaning}`,
    icon,
    location,
  };
}
