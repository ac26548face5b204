/** The tiers that walk the call graph. */

import { groupBy, sum, unique } from '../../../collections';
import { isTrustedCall, type CodeSymbol, type Edge } from '../../../graph/model';
import type { Network } from '../../../graph/network';
import { CONFIDENCE } from '../../../graph/values';
import { compareText } from '../../../text/order';
import type { Place, Row } from '../tiers';
import { about, isCallable, type DossierContext } from './context';
import { dependantsOf, reachedByTests } from './dependants';

export function objectiveRows({ objective }: DossierContext): Row<'objective-symbols'>[] {
  return objective.selections.map(({ symbol, via }) => ({
    ...about(symbol),
    kind: symbol.kind,
    lines: sum(symbol.parts.map(({ line, endLine }) => endLine - line + 1)),
    complexity: symbol.complexity,
    exported: symbol.isExported,
    via,
  }));
}

export function siteOf(network: Network, { from, line }: Edge): Place {
  return { path: network.symbol(from)?.path ?? '', line };
}

/** Callers from outside the target come first: a change is likeliest to break them. */
export function callerRows({ network, symbols, ids, objective }: DossierContext): Row<'callers'>[] {
  const broken = new Set(objective.brokenCalls);
  return symbols
    .flatMap(({ id }) => network.into(id))
    .filter((edge) => isTrustedCall(edge) && network.isProduction(edge.from))
    .sort(
      (a, b) =>
        Number(broken.has(b)) - Number(broken.has(a)) ||
        Number(ids.has(a.from)) - Number(ids.has(b.from)) ||
        b.sites - a.sites ||
        compareText(a.from, b.from),
    )
    .map((edge) => ({
      symbol: edge.to,
      caller: edge.from,
      sites: edge.sites,
      confidence: CONFIDENCE[edge.rule],
      rule: edge.rule,
      broken: broken.has(edge),
      ...siteOf(network, edge),
    }));
}

export function calleeRows({ network, symbols, ids }: DossierContext): Row<'callees'>[] {
  const rows = symbols.flatMap((symbol): Row<'callees'>[] => [
    ...network
      .outOf(symbol.id)
      .filter(isTrustedCall)
      .map((edge) => ({
        symbol: symbol.id,
        callee: edge.to,
        sites: edge.sites,
        confidence: CONFIDENCE[edge.rule],
        external: false,
        ...siteOf(network, edge),
      })),
    ...(symbol.externals ?? []).map(([callee, sites]) => ({
      ...about(symbol),
      callee,
      sites,
      confidence: null,
      external: true,
    })),
  ]);
  const group = ({ external, callee }: Row<'callees'>): number =>
    external ? 2 : Number(ids.has(callee));
  return rows.sort(
    (a, b) => group(a) - group(b) || b.sites - a.sites || compareText(a.callee, b.callee),
  );
}

export function blastRows({ network, ids }: DossierContext): Row<'blast-radius'>[] {
  return [...dependantsOf(network, ids, ({ from }) => network.isProduction(from))]
    .flatMap(([id, reach]) => {
      const symbol = network.symbol(id);
      return symbol && reach.depth > 0 ? { ...about(symbol), ...reach } : [];
    })
    .sort(
      (a, b) => a.depth - b.depth || b.confidence - a.confidence || compareText(a.symbol, b.symbol),
    );
}

/** Interfaces, getters and the like have no call sites to count, so they are left out. */
export function postureRows({ network, symbols }: DossierContext): Row<'test-posture'>[] {
  const members = groupBy(symbols, ({ parent }) => parent);
  const reachable = reachedByTests(network);
  const isAbstract = ({ parent }: CodeSymbol): boolean =>
    network.symbol(parent ?? '')?.kind === 'interface';
  return symbols
    .filter(
      (symbol) =>
        (isCallable(symbol) || symbol.kind === 'class') &&
        !symbol.test &&
        !symbol.isImplicit &&
        !isAbstract(symbol),
    )
    .map((symbol) => {
      // A test that calls a method also tests the method's class.
      const start = [symbol, ...(symbol.kind === 'class' ? (members.get(symbol.id) ?? []) : [])];
      const reached = [
        ...dependantsOf(
          network,
          start.map(({ id }) => id),
          ({ kind }) => kind === 'call',
        ),
      ];
      const tests = reached.flatMap(([id, { depth }]) => {
        const test = network.testAround(id);
        // Going through a fixture adds one step.
        return test ? { test, depth: test.test === 'case' ? depth : depth + 1 } : [];
      });
      const direct = unique(
        tests.filter(({ depth }) => depth === 1).map(({ test }) => test),
      ).length;
      return {
        ...about(symbol),
        test_caller_count: direct,
        tc: direct,
        indirect_tests: unique(tests.map(({ test }) => test)).length - direct,
        nearest_depth: tests.length > 0 ? Math.min(...tests.map(({ depth }) => depth)) : null,
        reachable: start.some(({ id }) => reachable.has(id)),
      };
    })
    .sort(
      (a, b) =>
        Number(a.reachable) - Number(b.reachable) ||
        a.tc - b.tc ||
        a.indirect_tests - b.indirect_tests ||
        compareText(a.symbol, b.symbol),
    );
}
