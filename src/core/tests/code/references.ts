import type { Lexicon } from '../../languages/checks/checkSyntax';
import type { Span } from '../../text/position';
import { splitAt, type Token, type Tokens } from './tokens';

/** A name with the members and calls that follow it, such as `expect(sum).not.toBe(3)`. */
export interface Reference extends Span {
  /** `expect().not.toBe()`. It starts with a dot if it follows a literal or a bracket. */
  readonly path: string;
  /** The first name. Empty if the path starts with a dot. */
  readonly root: string;
  /** The arguments of each call. */
  readonly calls: readonly (readonly Tokens[])[];
  /** `label` is a key or a named argument, which refers to nothing. `target` is assigned to. */
  readonly role: 'value' | 'label' | 'target';
}

/** In tokens. A longer run between `<` and `>` is taken for two comparisons. */
const LONGEST_TYPE_ARGUMENTS = 40;

/** Every reference at every depth, each before those in its arguments. */
export function referencesIn(tokens: Tokens, lexicon: Lexicon): Reference[] {
  const references: Reference[] = [];
  const visit = (level: Tokens, bracket: string): void => {
    const members = new Set<Token>();
    for (const [index, token] of level.entries()) {
      if (token.kind === 'word' && !members.has(token))
        references.push(
          readAssertStatement(level, index, lexicon) ?? readChain(level, index, bracket, members),
        );
      if (token.inner.length > 0) visit(token.inner, token.text);
    }
  };
  visit(tokens, '');
  return references;
}

function readAssertStatement(
  level: Tokens,
  index: number,
  lexicon: Lexicon,
): Reference | undefined {
  const keyword = level[index];
  if (keyword?.text !== 'assert' || lexicon.assertSeparator === undefined) return undefined;
  let next = index + 1;
  while (next < level.length && level[next]?.text !== ';') next++;
  return {
    start: keyword.start,
    end: level[next - 1]?.end ?? keyword.end,
    path: keyword.text,
    root: keyword.text,
    calls: [splitAt(level.slice(index + 1, next), lexicon.assertSeparator)],
    role: 'value',
  };
}

/** Adds the names after the first to `members`, since they start no reference of their own. */
function readChain(level: Tokens, index: number, bracket: string, members: Set<Token>): Reference {
  const { text: name, start } = level[index] as Token;
  const before = level[index - 1]?.text;
  const calls: Tokens[][] = [];
  let path = before === '.' ? `.${name}` : name;
  let next = index + 1;
  for (let token = level[next]; token; token = level[next]) {
    const following = level[next + 1];
    const adjoins = token.start === level[next - 1]?.end;
    if ((token.text === '.' || token.text === '::') && following?.kind === 'word') {
      path += `.${following.text}`;
      members.add(following);
      next++;
    } else if (token.kind === 'group' && adjoins && token.text !== '{') {
      path += token.text === '(' ? '()' : '[]';
      if (token.text === '(') calls.push(argumentsIn(token.inner));
    } else if (adjoins && (token.text === '!' || token.text === '?')) {
      path += token.text;
    } else if (token.text !== '::') {
      const call = adjoins ? callAfterTypeArguments(level, next) : undefined;
      if (call === undefined) break;
      next = call - 1;
    }
    next++;
  }

  const after = level[next]?.text;
  const opensItem = path === name && (before === undefined || before === ',');
  const isLabel =
    opensItem && ((bracket === '(' && after === '=') || (bracket === '{' && after === ':'));
  return {
    start,
    end: level[next - 1]?.end ?? start,
    path,
    root: before === '.' ? '' : name,
    calls,
    role: isLabel ? 'label' : after === '=' || after === ':=' ? 'target' : 'value',
  };
}

/** A comma between type arguments, as in `parse<A, B>(text)`, ends no argument. */
function argumentsIn(tokens: Tokens): Tokens[] {
  const pieces: Token[][] = [[]];
  let typeArgumentsEnd = 0;
  for (const [index, token] of tokens.entries()) {
    typeArgumentsEnd = Math.max(typeArgumentsEnd, callAfterTypeArguments(tokens, index) ?? 0);
    if (token.text === ',' && index >= typeArgumentsEnd) pieces.push([]);
    else pieces.at(-1)?.push(token);
  }
  return pieces.filter(({ length }) => length > 0);
}

function callAfterTypeArguments(level: Tokens, opening: number): number | undefined {
  if (level[opening]?.text !== '<') return undefined;
  let depth = 0;
  for (const [offset, { text }] of level
    .slice(opening, opening + LONGEST_TYPE_ARGUMENTS)
    .entries()) {
    if (text === '<') depth++;
    else if (text === '>' && --depth === 0)
      return level[opening + offset + 1]?.text === '(' ? opening + offset + 1 : undefined;
  }
  return undefined;
}
