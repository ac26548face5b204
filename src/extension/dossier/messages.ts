/** The messages and state shared by the dossier's webview and the extension. */

/** Enough to show the same dossier again after a reload. */
export interface ShownDossier {
  readonly root: string;
  readonly target: string;
  /** The digest ties the answer to its prompt, so that it is dropped when the rows change. */
  readonly overlay?: { readonly promptDigest: string; readonly answer: string } | undefined;
}

export interface PageState {
  readonly shown?: ShownDossier;
  /** The sorted column and its direction, by tier. */
  readonly sorts?: Readonly<Record<string, readonly [column: number, direction: 1 | -1]>>;
  /** The tiers that show all their rows. */
  readonly expanded?: Readonly<Record<string, boolean>>;
  readonly scroll?: number;
}

export const ACTIONS = ['refresh', 'summarize', 'save'] as const;

export type PageMessage = { readonly action: (typeof ACTIONS)[number] } | { readonly open: string };
