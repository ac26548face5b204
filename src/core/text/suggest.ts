import { distance } from 'fastest-levenshtein';

const FURTHEST = 2;

/**
 * The option that was most likely meant. Options are ranked by edit distance, then by the length of
 * the shared prefix, then by how close the first differing character is (02 is close to 03).
 */
export function closest(typed: string, options: Iterable<string>): string | undefined {
  const wanted = typed.toLowerCase();
  const score = (option: string): { cost: number; shared: number; gap: number } => {
    let shared = 0;
    while (shared < wanted.length && wanted[shared] === option[shared]) shared++;
    const gap = Math.abs((wanted.codePointAt(shared) ?? 0) - (option.codePointAt(shared) ?? 0));
    return { cost: distance(wanted, option), shared, gap };
  };
  return [...options]
    .filter((option) => Math.abs(option.length - typed.length) <= FURTHEST)
    .filter((option) => distance(wanted, option.toLowerCase()) <= FURTHEST)
    .map((option) => ({ option, ...score(option.toLowerCase()) }))
    .sort((a, b) => a.cost - b.cost || b.shared - a.shared || a.gap - b.gap)[0]?.option;
}
