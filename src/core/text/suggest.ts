import { distance } from 'fastest-levenshtein';

const FURTHEST = 2;

/** The option that was most likely meant: the nearest, and of those the one that begins most alike. */
export function closest(typed: string, options: Iterable<string>): string | undefined {
  const wanted = typed.toLowerCase();
  const sharedStart = (option: string): number => {
    let length = 0;
    while (length < wanted.length && wanted[length] === option[length]) length++;
    return length;
  };
  const scored = [...options]
    .filter((option) => Math.abs(option.length - typed.length) <= FURTHEST)
    .map((option) => ({ option, cost: distance(wanted, option.toLowerCase()) }))
    .filter(({ cost }) => cost <= FURTHEST);
  return scored.sort(
    (a, b) =>
      a.cost - b.cost || sharedStart(b.option.toLowerCase()) - sharedStart(a.option.toLowerCase()),
  )[0]?.option;
}
