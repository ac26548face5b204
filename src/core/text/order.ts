/** Orders by code unit, so that output does not depend on the machine's locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Orders the numbers inside text by value: `ADR-0.0.2` comes before `ADR-0.0.10`. */
export function compareNaturally(a: string, b: string): number {
  return compareText(naturalKey(a), naturalKey(b));
}

export function naturalKey(text: string): string {
  return `${text.replace(/\d+/g, (digits) => digits.padStart(12, '0'))}\0${text}`;
}
