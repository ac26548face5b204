import type { CheckSyntax } from '../../languages/checks/checkSyntax';
import { remember } from '../../memoize';
import type { Span } from '../../text/position';
import { asAssertion } from './assertions';
import { referencesIn, type Reference } from './references';
import { contentOf, spanOf, type Token, type Tokens } from './tokens';

/** Code as one line, without `notes` and without all else that makes no difference to what it checks. */
export function normalize(tokens: Tokens, notes: readonly Span[], syntax: CheckSyntax): string {
  const references = referencesIn(tokens, syntax.lexicon);
  const unchecked = [...notes, ...references.flatMap((each) => uncheckedPartsOf(each, syntax))];
  const endOfUnchecked = new Map(unchecked.map(({ start, end }) => [start, end]));
  const variables = variablesIn(references);
  const aliases = new Map<string, string>();

  const words: string[] = [];
  let from = 0;
  const visit = (level: Tokens): void => {
    for (const [index, token] of level.entries()) {
      from = Math.max(from, endOfUnchecked.get(token.start) ?? 0);
      if (token.start < from) continue;
      words.push(
        variables.has(token.start)
          ? remember(aliases, token.text, () => `$${aliases.size}`)
          : spellingOf(token, level[index + 1]),
      );
      if (token.kind === 'group') visit(token.inner);
    }
  };
  visit(tokens);
  // A formatter may split a string, or join two.
  return words
    .filter(Boolean)
    .join(' ')
    .replace(/" (?:\+ )?"/g, '');
}

/** The offsets of the names that the code itself assigns to. */
function variablesIn(references: readonly Reference[]): Set<number> {
  const assigned = new Set(references.flatMap(({ role, path }) => (role === 'target' ? path : [])));
  const uses = references.filter(({ role, root }) => role !== 'label' && assigned.has(root));
  return new Set(uses.map(({ start }) => start));
}

function uncheckedPartsOf(reference: Reference, syntax: CheckSyntax): Span[] {
  if (syntax.prints.test(reference.path)) return [reference];
  const assertion = asAssertion(reference, syntax);
  if (!assertion) return [];
  const { kind, operands, messages } = assertion;
  const isOnLiterals =
    kind !== 'opaque' &&
    operands.length > 0 &&
    operands.every((operand) => operand.every(isLiteral));
  return isOnLiterals ? [assertion] : messages.map(spanOf);
}

function isLiteral({ kind, text, inner }: Token): boolean {
  return kind === 'word' ? /^[tT]rue$/.test(text) : inner.every(isLiteral);
}

/** Empty for what a formatter adds and removes. */
function spellingOf({ kind, text, inner }: Token, next: Token | undefined): string {
  switch (kind) {
    case 'string':
      return next?.text === ':' ? contentOf(text) : `"${contentOf(text)}"`;
    case 'number':
      return String(Number(text.replaceAll('_', '')) || text.toLowerCase());
    case 'group':
      return text === '[' || inner.length === 0 ? text : '';
    default:
      return /^(?:[,;:]|pass)$/.test(text) ? '' : text;
  }
}
