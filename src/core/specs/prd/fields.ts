import { takeUntil } from '../../collections';
import { blocksOf } from '../../markdown/blocks';
import { frontMatterOf } from '../../markdown/frontMatter';
import { labelsIn, type LabelOptions } from '../../markdown/labels';
import { sectionsOf } from '../../markdown/sections';
import { memoize } from '../../memoize';
import type { Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';

export interface PrdField extends Span {
  readonly values: readonly string[];
  /** The values as one text. */
  readonly value: string;
}

export type Version = readonly [major: number, minor: number, patch: number];

export const FIELD_LABELS: LabelOptions = { maxKeyLength: 30, tableRows: true };

/** `Spec kind`, `spec_kind` and `specKind` are one key, and `Author(s)` is `authors`. */
export function fieldKey(label: string): string {
  return label.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** A PRD's metadata, from its front matter, the lines under its title, and Document Information. */
export const fieldsOf = memoize((file: SourceFile): ReadonlyMap<string, PrdField> => {
  const opening = takeUntil(blocksOf(file), ({ kind, depth }) => kind === 'heading' && depth > 1);
  const information = sectionsOf(file).find(({ title }) =>
    /^(?:document info|metadata)/i.test(title),
  );
  const labels = labelsIn([...opening, ...(information?.blocks ?? [])], FIELD_LABELS);

  const fields = new Map<string, PrdField>();
  for (const { start, end, key, value: written } of labels) {
    // The row `| Status: | Draft |` reads as `Status:: Draft`.
    const value = written.replace(/^[: ]+/, '');
    fields.set(fieldKey(key), { start, end, value, values: value.split(/; ?/).filter(Boolean) });
  }
  for (const [key, { values, span }] of frontMatterOf(file).fields) {
    fields.set(fieldKey(key), { ...span, values, value: values.join('; ') });
  }
  return fields;
});

/** A missing or unknown status counts as a draft. */
export function isPublished(file: SourceFile): boolean {
  return /^\W*(?:published|approved|archived|superseded)\b/i.test(
    fieldsOf(file).get('status')?.value ?? '',
  );
}

export function versionField(file: SourceFile): PrdField | undefined {
  return fieldsOf(file).get('version') ?? fieldsOf(file).get('semver');
}

export function hasDraftSuffix(file: SourceFile): boolean {
  return /-draft\b/i.test(versionField(file)?.value ?? '');
}

/** The first version in a text. `v1.2` is 1.2.0. */
export function parseVersion(text = ''): Version | undefined {
  const [, major, minor, patch = '0'] = /(?<!\d)(\d+)\.(\d+)(?:\.(\d+))?/.exec(text) ?? [];
  return major === undefined ? undefined : [Number(major), Number(minor), Number(patch)];
}

export function prdVersionOf(file: SourceFile): Version | undefined {
  return parseVersion(versionField(file)?.value);
}
