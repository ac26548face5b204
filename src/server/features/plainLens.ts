import type { CodeLens } from 'vscode-languageserver';

/** The lenses of these commands only offer an action, and state nothing. */
const ACTIONS = new Set(['specwarden.showDossier', 'specwarden.readTracker']);
export const COPY_A_TAG = 'Copy a tag…';
/** VS Code's mark for an icon, and the offer to copy a tag. */
const VS_CODE_ONLY = /\$\([\w~-]+\) | · copy tag$/g;

/** A lens as text alone, for an editor that lacks the extension's commands. */
export function asPlainLens({ range, command }: CodeLens): CodeLens[] {
  if (!command || ACTIONS.has(command.command) || command.title === COPY_A_TAG) return [];
  return [{ range, command: { title: command.title.replace(VS_CODE_ONLY, ''), command: '' } }];
}
