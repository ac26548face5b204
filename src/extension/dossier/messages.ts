/** What the dossier's page and the extension say to each other. */

/** What it takes to show the same dossier again after a reload. */
export interface Shown {
  readonly root: string;
  readonly target: string;
  /** Kept only with the prompt that it answers, so that it is never shown beside other rows. */
  readonly overlay?: { readonly promptDigest: string; readonly answer: string } | undefined;
}

export interface PageState {
  readonly shown?: Shown;
  /** The sorted column and its direction, by tier. */
  readonly sorts?: Readonly<Record<string, readonly [column: number, direction: 1 | -1]>>;
  readonly scroll?: number;
}

export const ACTIONS = ['refresh', 'summarize', 'save'] as const;

export type PageMessage = { readonly action: (typeof ACTIONS)[number] } | { readonly open: string };
