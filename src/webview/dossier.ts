/** Sorting, links and saved state for the dossier's page, in the editor and as a saved file. */

import type { ACTIONS, PageMessage, PageState, ShownDossier } from '../extension/dossier/messages';

interface VsCodeApi {
  postMessage(message: PageMessage): void;
  getState(): PageState | undefined;
  setState(state: PageState): void;
}

declare const acquireVsCodeApi: (() => VsCodeApi) | undefined;

const editor = typeof acquireVsCodeApi === 'function' ? acquireVsCodeApi() : undefined;
const shown = JSON.parse(
  document.querySelector<HTMLMetaElement>('meta[name=shown]')?.content ?? '{}',
) as ShownDossier;
const savedState = editor?.getState();
let state: PageState =
  savedState?.shown && savedState.shown.target === shown.target ? savedState : {};

function saveState(change: PageState): void {
  state = { ...state, ...change };
  editor?.setState(state);
}

function sort(table: HTMLTableElement, column: number, direction: 1 | -1): void {
  const textOf = (row: HTMLTableRowElement): string => row.cells[column]?.textContent ?? '';
  const headers = [...table.querySelectorAll('th')];
  const numberOf = (row: HTMLTableRowElement): number => Number(textOf(row)) || 0;
  const isNumeric = headers[column]?.classList.contains('number');
  const rows = [...(table.tBodies[0]?.rows ?? [])].sort(
    (a, b) =>
      direction *
      (isNumeric
        ? numberOf(a) - numberOf(b)
        : textOf(a).localeCompare(textOf(b), 'en', { numeric: true })),
  );
  table.tBodies[0]?.append(...rows);
  for (const [index, header] of headers.entries())
    header.ariaSort = index === column ? (direction > 0 ? 'ascending' : 'descending') : null;
}

function makeSortable(table: HTMLTableElement): void {
  const tier = table.ariaLabel ?? '';
  for (const [column, header] of [...table.querySelectorAll('th')].entries()) {
    const button = document.createElement('button');
    button.append(...header.childNodes);
    header.append(button);
    button.addEventListener('click', () => {
      const first = header.classList.contains('number') ? 'descending' : 'ascending';
      const isAscending = header.ariaSort
        ? header.ariaSort === 'descending'
        : first === 'ascending';
      saveState({ sorts: { ...state.sorts, [tier]: [column, isAscending ? 1 : -1] } });
      sort(table, column, isAscending ? 1 : -1);
    });
  }
  const saved = state.sorts?.[tier];
  if (saved) sort(table, ...saved);
}

function onClick(event: MouseEvent): void {
  const element = event.target instanceof Element ? event.target.closest('a, [data-action]') : null;
  const action = element?.getAttribute('data-action') as (typeof ACTIONS)[number] | undefined;
  const href = element?.getAttribute('href');
  if (action) editor?.postMessage({ action });
  if (!href || !editor) return;
  event.preventDefault();
  event.stopPropagation();
  if (!href.startsWith('#')) {
    editor.postMessage({ open: href });
    return;
  }
  // Move the focus too, so that keyboard navigation continues from the section.
  const section = document.getElementById(href.slice(1));
  section?.setAttribute('tabindex', '-1');
  section?.focus({ preventScroll: true });
  section?.scrollIntoView();
}

document.querySelectorAll('table').forEach(makeSortable);
document.addEventListener('click', onClick, { capture: true });
scrollTo(0, state.scroll ?? 0);
addEventListener('scroll', () => saveState({ scroll: scrollY }), { passive: true });
saveState({ shown });
