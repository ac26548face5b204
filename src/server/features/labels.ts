/** The icons and label helpers that all engines share. */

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

/** For a lens, which can show icons only in its text. */
export function withIcon({ icon, text }: Label): string {
  return `$(${icon.id}) ${text}`;
}

export function joinFacts(facts: readonly (string | false | undefined)[]): string {
  return facts.filter(Boolean).join(' · ');
}
