import { findAll, passageAt } from '../../markdown/prose';
import type { Span } from '../../text/position';

/** gzkit's ids hold their ADR's version, so they are unique in the whole project. */
export const GZKIT_SCOPE = '';

const VERSION = String.raw`\d+\.\d+\.\d+`;
const SLUG = String.raw`[a-z\d]+(?:[-_][a-z\d]+)*`;

/** Pattern sources, to be matched without regard to case. */
const ADR_ID = String.raw`ADR-(?:(?:${VERSION}-)?pool\.${SLUG}|${VERSION}(?:-${SLUG})?)`;
const OBPI_ID = String.raw`OBPI-${VERSION}-\d+(?:-${SLUG})?`;
export const REQ_ID = String.raw`REQ-${VERSION}-\d+-\d+(?![a-z\d])`;

/** Refusing a following digit keeps `ADR-0.0.1` from matching inside `ADR-0.0.12`. */
const ANY_ID = new RegExp(
  String.raw`(?<![a-z\d])(?:${ADR_ID}|${OBPI_ID}|${REQ_ID})(?!\.?\d)`,
  'gi',
);
const VERSIONED = new RegExp(`^(?:ADR|OBPI|REQ)-(${VERSION})(?!\\.?\\d)(?:-(\\d+))?`, 'i');

export type GzkitIdKind = 'ADR' | 'OBPI' | 'REQ';

export interface GzkitId extends Span {
  readonly kind: GzkitIdKind;
  readonly id: string;
}

/** Every whole id in a text that begins at offset `base`. */
export function findIds(text: string, base = 0): GzkitId[] {
  return findAll(passageAt(text, base), ANY_ID).map(({ start, end, match }) => {
    const dash = match[0].indexOf('-');
    const kind = match[0].slice(0, dash).toUpperCase() as GzkitIdKind;
    return { start, end, id: kind + match[0].slice(dash), kind };
  });
}

export function normalizeId(typed: string): string {
  return typed.trim().replace(/^(?:adr|obpi|req)-/i, (prefix) => prefix.toUpperCase());
}

/** `0.3.0`, for the ADR of that version and for its OBPIs and REQs. */
export function versionOf(id: string): string | undefined {
  return VERSIONED.exec(id)?.[1];
}

/** The id without its slug: `ADR-0.3.0`, `OBPI-0.3.0-02`. Pool ids have no short form. */
export function shortId(id: string): string {
  const version = versionOf(id);
  if (version === undefined || isPoolId(id)) return id;
  return id.startsWith('ADR-') ? `ADR-${version}` : obpiOf(id);
}

/** The short id of the OBPI that an OBPI or REQ id names. */
export function obpiOf(id: string): string {
  const [, version, item] = VERSIONED.exec(id) ?? [];
  return version === undefined || item === undefined ? id : `OBPI-${version}-${item}`;
}

export function isPoolId(id: string): boolean {
  return /-pool\./i.test(id);
}
