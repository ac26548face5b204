/** Which of a function's names lead to the code under test, and which only to its own values. */

import { memoize } from '../../memoize';
import { encloses, type Span } from '../../text/position';
import type { Reference } from '../code/references';
import { compact, contentOf, spanOf, type Tokens } from '../code/tokens';
import type { FunctionCode } from './functionCode';

/** `outside` is all that the function does not define itself, parameters included. */
export type Origin = 'builtin' | 'local' | 'mock' | 'outside';

const FRAMEWORK_IMPORT = /^(?:from|import) (?:unittest|pytest|mock)\b/;
/** A logger may be the code under test. */
const LOGGER = /^log(?:ger)?$/i;
/** Any code can add to a prototype, and so to a literal: `Object.prototype.x`, `({}).x`. */
const INHERITED = /\.prototype\b|^\.(?!length$)\w+$/;

export const originsIn = memoize((code: FunctionCode): ((reference: Reference) => Origin) => {
  const { checks, graph } = code.language;
  const isLocal = localsIn(code);
  const isMock = mocksIn(code);
  const plainAssertions = new Set(
    code.assertions.filter(({ kind }) => kind !== 'opaque').map(({ start }) => start),
  );
  const callsUnknownMethod = ({ path }: Reference): boolean =>
    [...path.matchAll(/\.(\w+)\(/g)].some(([, name = '']) => !graph.standardMethods.has(name));
  const frameworkImports = code.flow
    .spans('import')
    .filter((span) => FRAMEWORK_IMPORT.test(code.file.slice(span)));
  const hasMocks = code.references.some(isMock);

  return memoize((reference: Reference): Origin => {
    const { path, root, role, start } = reference;
    if (plainAssertions.has(start) || checks.framework.test(path)) return 'builtin';
    if (checks.prints.test(path) && !LOGGER.test(root)) return 'builtin';
    if (INHERITED.test(path)) return 'outside';
    if (frameworkImports.some((span) => encloses(span, reference))) return 'builtin';
    if (path === checks.handle && !isLocal(reference)) return 'builtin';
    if (isMock(reference)) return 'mock';
    if (checks.hasExtensionMethods && !hasMocks && callsUnknownMethod(reference)) return 'outside';
    if (isLocal(reference)) return 'local';
    // Assigning to a standard name, as in `Date.now = fake`, is a way to hear from other code.
    const isReplaced = role === 'target' && path !== root && root !== '';
    return (root === '' || checks.builtins.has(root)) && !isReplaced ? 'builtin' : 'outside';
  });
});

function localsIn(code: FunctionCode): (reference: Reference) => boolean {
  const firstBindings = new Map<string, { start: number; value: Span | undefined }>();
  for (const { bind, value } of code.flow.having('bind'))
    for (const name of code.file.slice(bind).match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [])
      if (!firstBindings.has(name)) firstBindings.set(name, { start: bind.start, value });

  // A name that is used before it is bound, as after `global`, belongs to an outer scope.
  for (const { root, start } of code.references)
    if (start < (firstBindings.get(root)?.start ?? 0)) firstBindings.delete(root);

  return (reference) => {
    const binding = firstBindings.get(reference.root);
    if (!binding) return false;
    // In `let parse = parse(text)` the second name is still the outer one.
    return !binding.value || !encloses(binding.value, reference);
  };
}

function mocksIn({ references, language }: FunctionCode): (reference: Reference) => boolean {
  const { create, replace, configure } = language.checks.mocks;
  const replacing = references.filter(({ path }) => replace?.test(path));
  const mocked = [
    ...replacing.map(({ calls: [given = []] }) => targetOf(given)),
    ...references.map(({ path }) => path.slice(0, configure?.exec(path)?.index ?? 0)),
  ].filter(Boolean);

  return (reference) => {
    const name = reference.path.replace(/\(.*/, '');
    const namesTarget = ({ calls: [given = []] }: Reference): boolean =>
      encloses(spanOf(given[0] ?? []), reference);
    return (
      create.test(reference.path) ||
      replacing.some((each) => each === reference || namesTarget(each)) ||
      mocked.some((target) => `${name}.`.startsWith(`${target}.`) || target.endsWith(`.${name}`))
    );
  };
}

/** `cart.total`, for `("cart.total")`, `(cart, "total")` or `(cart.total(1))`. */
function targetOf([first = [], second = []]: readonly Tokens[]): string {
  const name = compact(first, contentOf).replace(/\(.*|\.class$/s, '');
  const member =
    second[0]?.kind === 'string' && first[0]?.kind !== 'string' ? second[0] : undefined;
  return member ? `${name}.${contentOf(member.text)}` : name;
}

/**
 * The variables that other code may have given a value to, or changed: those that share a
 * statement with an outside name, or with another such variable.
 */
export const variablesFromOutside = memoize((code: FunctionCode): ReadonlySet<string> => {
  const originOf = originsIn(code);
  // An assertion that makes no call only reads, and so ties no variable to another.
  const reading = code.assertions.filter((assertion) =>
    code
      .referencesWithin(assertion)
      .every((each) => each.start === assertion.start || each.calls.length === 0),
  );
  const statements = code.statements().map((statement) => {
    const references = code
      .referencesWithin(statement)
      .filter((each) => !reading.some((assertion) => encloses(assertion, each)));
    return {
      variables: references.filter((each) => originOf(each) === 'local').map(({ root }) => root),
      isOpen: references.some((each) => originOf(each) === 'outside' || originOf(each) === 'mock'),
    };
  });

  const reached = new Set(statements.flatMap(({ variables, isOpen }) => (isOpen ? variables : [])));
  // A set's iterator also visits what is added meanwhile.
  for (const name of reached)
    for (const { variables } of statements)
      if (variables.includes(name)) for (const other of variables) reached.add(other);
  return reached;
});
