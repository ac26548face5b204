import { oneLine, sharedStart } from '../../../text/wording';

/** In characters. */
const [LONGEST, LEAD_IN] = [90, 30];

/** Code as part of a message, from an offset on. */
export function quote(code: string, from = 0): string {
  const rest = oneLine(code).slice(from);
  return `\`${from > 0 ? '…' : ''}${rest.slice(0, LONGEST)}${rest.length > LONGEST ? '…' : ''}\``;
}

/** Two versions of some code, each cut so that it shows where they first differ. */
export function quoteDifference(first: string, second: string): [string, string] {
  const [a, b] = [oneLine(first), oneLine(second)];
  const same = sharedStart(a, b);
  const from = same > LONGEST - LEAD_IN ? same - LEAD_IN : 0;
  return [quote(a, from), quote(b, from)];
}
