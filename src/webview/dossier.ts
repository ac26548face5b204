/** Sorting, folding, links and saved state for the dossier's page, in the editor and as a saved file. */

import type { ACTIONS, PageMessage, PageState, ShownDossier } from '../extension/dossier/messages';

interface VsCodeApi {
  postMessage(message: PageMessage): void;
  getState(): PageState | undefined;
  setState(state: PageState): void;
}

declare const acquireVsCodeApi: (() => VsCodeApi) | undefined;

/** As many as the style sheet shows of a folded table. */
const FOLDED_ROWS = 10;

const editor = typeof acquireVsCodeApi === 'function' ? acquireVsCodeApi() : undefined;
const shown = JSON.parse(
  document.querySelector<HTMLMetaElement>('meta[name=shown]')?.content ?? '{}',
) as ShownDossier;
const collator = new Intl.Collator('en', { numeric: true });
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
      direction * (isNumeric ? numberOf(a) - numberOf(b) : collator.compare(textOf(a), textOf(b))),
  );
  table.tBodies[0]?.append(...rows);
  for (const [index, header] of headers.entries())
    header.ariaSort = index === column ? (direction > 0 ? 'ascending' : 'descending') : null;
}

function tierOf(table: HTMLTableElement): string {
  return table.closest('section')?.id ?? '';
}

/** Every row is in the page, so sorting takes in those that are folded away. */
function makeFoldable(table: HTMLTableElement): void {
  const total = table.tBodies[0]?.rows.length ?? 0;
  if (total <= FOLDED_ROWS) return;
  const button = document.createElement('button');
  const show = (isExpanded: boolean): void => {
    table.classList.toggle('folded', !isExpanded);
    button.ariaExpanded = String(isExpanded);
    button.textContent = isExpanded
      ? `Show the first ${FOLDED_ROWS} rows`
      : `Show all ${total} rows`;
  };
  button.addEventListener('click', () => {
    const isExpanded = table.classList.contains('folded');
    saveState({ expanded: { ...state.expanded, [tierOf(table)]: isExpanded } });
    show(isExpanded);
    if (!isExpanded) button.scrollIntoView({ block: 'nearest' });
  });
  show(state.expanded?.[tierOf(table)] ?? false);
  table.parentElement?.after(button);
}

/** In a narrow pane a row is a card, whose cells need their columns' names. */
function labelCells(table: HTMLTableElement): void {
  const labels = [...table.querySelectorAll('th')].map(({ textContent }) => textContent);
  for (const cell of table.querySelectorAll('td')) cell.dataset.label = labels[cell.cellIndex];
}

function makeCopyable(command: HTMLPreElement): void {
  const button = document.createElement('button');
  button.textContent = 'Copy';
  button.addEventListener('click', () => {
    navigator.clipboard.writeText(command.textContent).then(
      () => (button.textContent = 'Copied'),
      // Where the clipboard is refused, the reader can still copy a selection.
      () => getSelection()?.selectAllChildren(command),
    );
  });
  command.after(button);
}

function makeSortable(table: HTMLTableElement): void {
  const tier = tierOf(table);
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

for (const table of document.querySelectorAll('table')) {
  labelCells(table);
  makeSortable(table);
  makeFoldable(table);
}
document.querySelectorAll('pre').forEach(makeCopyable);
document.addEventListener('click', onClick, { capture: true });
scrollTo(0, state.scroll ?? 0);
addEventListener('scroll', () => saveState({ scroll: scrollY }), { passive: true });
saveState({ shown });
