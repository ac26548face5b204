import { uniqueBy } from '../../../collections';
import type { SpecLinks } from '../../../evidence/specLinks';
import type { CodeSymbol, Edge } from '../../../graph/model';
import type { Network } from '../../../graph/network';
import type { ProjectChange } from '../../../history/change';
import type { Project } from '../../../project/project';
import type { Spec } from '../../../specs/model';
import type { SpecIndex } from '../../../specs/specIndex';
import { compareText } from '../../../text/order';

export interface Surroundings {
  readonly project: Project;
  readonly network: Network;
  readonly specs: SpecIndex;
  readonly links: SpecLinks;
}

export interface TargetSymbol {
  readonly symbol: CodeSymbol;
  /** How the target leads to it. */
  readonly via: string;
}

/** The symbols and files that a target means. */
export interface Objective {
  /** `symbol`, `file`, `folder`, `diff`, or the kind of a spec. */
  readonly kind: string;
  readonly name: string;
  readonly selections: readonly TargetSymbol[];
  /** The files that it names outright, parsed or not. */
  readonly paths: readonly string[];
  /** Set when the target is a spec. */
  readonly spec?: Spec;
  /** Set when the target is the uncommitted work. */
  readonly change?: ProjectChange | undefined;
  /** The calls that still go by a name or a path which the target, a diff, removes. */
  readonly brokenCalls?: readonly Edge[];
}

/** Production code if there is any, each symbol once, in the order of the source. */
export function settle(selections: readonly TargetSymbol[]): TargetSymbol[] {
  const production = selections.filter(({ symbol }) => !symbol.test);
  return uniqueBy(production.length > 0 ? production : selections, ({ symbol }) => symbol.id).sort(
    ({ symbol: a }, { symbol: b }) =>
      compareText(a.path, b.path) || a.parts[0].start - b.parts[0].start,
  );
}

/** The innermost definition on a line, which counts from 1. */
export function definitionAt(symbols: readonly CodeSymbol[], line: number): CodeSymbol | undefined {
  const around = symbols.flatMap((symbol) =>
    symbol.parts
      .filter((part) => part.line <= line && line <= part.endLine)
      .map(({ start }) => ({ symbol, start })),
  );
  return around.sort((a, b) => b.start - a.start)[0]?.symbol;
}
