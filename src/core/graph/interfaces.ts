/** Which types satisfy which interfaces, in a language where no type declares that. */

import { groupBy } from '../collections';
import { isTypeKind } from './facts';
import type { TypeTable } from './typeTable';
import type { ScopeNode } from './units';

export interface Implementation {
  readonly type: ScopeNode;
  readonly contract: ScopeNode;
  readonly methods: readonly (readonly [required: ScopeNode, given: ScopeNode])[];
}

/** By convention, a type parameter. Any type may stand in for it. */
const TYPE_PARAMETER = /\b[A-Z]\b/;

export function implementationsIn(nodes: readonly ScopeNode[], types: TypeTable): Implementation[] {
  const own = groupBy(
    nodes.filter(({ definition }) => definition?.signature),
    (method) => types.ownerOf(method),
  );
  const methodsOf = (type: ScopeNode): ScopeNode[] =>
    types.hierarchyOf(type).flatMap((each) => own.get(each) ?? []);
  const all = nodes.filter(({ definition }) => isTypeKind(definition?.kind));
  const isInterface = ({ definition }: ScopeNode): boolean => definition?.kind === 'interface';
  const byMethodName = groupBy(
    all
      .filter((type) => !isInterface(type))
      .flatMap((type) => [...new Set(methodsOf(type).map(nameOf))].map((name) => ({ type, name }))),
    ({ name }) => name,
  );

  return all.filter(isInterface).flatMap((contract) => {
    const required = methodsOf(contract);
    const candidates = required[0] ? (byMethodName.get(nameOf(required[0])) ?? []) : [];
    return candidates.flatMap(({ type }) => {
      const methods = required.flatMap((method) => {
        const given = types.member(type, nameOf(method), true)?.node;
        return given && fits(given, method) ? [[method, given] as const] : [];
      });
      return methods.length === required.length ? { type, contract, methods } : [];
    });
  });
}

function nameOf({ definition }: ScopeNode): string {
  return definition?.name ?? '';
}

function fits(given: ScopeNode, required: ScopeNode): boolean {
  const [actual, wanted = []] = [given, required].map(({ definition }) => definition?.signature);
  const isVisible =
    given.definition?.isExported === true || given.unit.module === required.unit.module;
  return (
    isVisible &&
    actual?.length === wanted.length &&
    wanted.every((type, index) => type === actual[index] || TYPE_PARAMETER.test(type))
  );
}
