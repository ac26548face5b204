import { countLeading } from '../../collections';
import type { SyntaxMatch } from '../../project/ports';
import type { Span } from '../../text/position';

interface PlacedMatch {
  /** Where its earliest capture starts. */
  readonly start: number;
  readonly match: SyntaxMatch;
}

/** The matches of a language's flow query, in a file or a part of one. See `CheckSyntax.query`. */
export class Flow {
  readonly #placed: readonly PlacedMatch[];

  private constructor(placed: readonly PlacedMatch[]) {
    this.#placed = placed;
  }

  static of(matches: readonly SyntaxMatch[]): Flow {
    const placed = matches.map((match) => ({
      start: Math.min(...Object.values(match).map((span) => span?.start ?? Infinity)),
      match,
    }));
    return new Flow(placed.sort((a, b) => a.start - b.start));
  }

  within(region: Span): Flow {
    const countBefore = (offset: number): number =>
      countLeading(this.#placed, ({ start }) => start < offset);
    return new Flow(this.#placed.slice(countBefore(region.start), countBefore(region.end)));
  }

  spans(capture: string): Span[] {
    return this.having(capture).map((match) => match[capture] as Span);
  }

  /** The matches that have all of these captures. */
  having<Capture extends string>(...captures: Capture[]): (SyntaxMatch & Record<Capture, Span>)[] {
    return this.#placed
      .map(({ match }) => match)
      .filter((match): match is SyntaxMatch & Record<Capture, Span> =>
        captures.every((capture) => match[capture]),
      );
  }
}
