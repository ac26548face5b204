/** The icons and label helpers that all engines share. */

import type { RunSummary } from '../../core/engines/audit';
import type { Severity } from '../../core/findings/finding';
import type { Icon } from '../protocol';

export interface Label {
  readonly text: string;
  readonly icon: Icon;
}

export const GOOD: Icon = { id: 'pass', color: 'testing.iconPassed' };
export const BAD: Icon = { id: 'error', color: 'testing.iconFailed' };
export const DOUBTFUL: Icon = { id: 'warning', color: 'list.warningForeground' };
export const PENDING: Icon = { id: 'circle-large-outline' };
export const EXEMPT: Icon = { id: 'circle-slash' };

export const SEVERITY_ICONS: Readonly<Record<Severity, Icon>> = {
  error: BAD,
  warning: DOUBTFUL,
  info: { id: 'info', color: 'editorInfo.foreground' },
};

export const RESULT_ICONS: Readonly<Record<NonNullable<RunSummary['state']>, Icon>> = {
  failed: { id: 'close' },
  outdated: { id: 'history' },
  absent: { id: 'question' },
  skipped: { id: 'debug-step-over' },
  passed: GOOD,
};

/** For a lens, which can show icons only in its text. */
export function withIcon({ icon, text }: Label): string {
  return `$(${icon.id}) ${text}`;
}

export function joinFacts(facts: readonly (string | false | undefined)[]): string {
  return facts.filter(Boolean).join(' · ');
}
