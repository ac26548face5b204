/** The files and symbols that a sentence names, and what it says of each. */

import { findAll, type Passage } from '../../../markdown/prose';
import { normalizePath } from '../../../text/paths';
import type { Span } from '../../../text/position';
import { blankOut } from '../../../text/wording';

/**
 * - `made`: the task is to create it;
 * - `removed`: the task is to delete it;
 * - `worked-on`: the work is in it, or uses it;
 * - `aside`: an example, an alternative or something to read. It says nothing about the work.
 */
export type Role = 'made' | 'removed' | 'worked-on' | 'aside';

export interface Name extends Span {
  readonly role: Role;
  /** It stands in the task's own line, and not in a detail below. */
  readonly isInTitle: boolean;
}

export interface NamedFile extends Name {
  readonly path: string;
}

export interface NamedSymbol extends Name {
  readonly name: string;
  /** The `Store` of `Store.save`. */
  readonly owner: string | undefined;
  /** It is written with brackets, or called a function, a class or the like. */
  readonly isDefinition: boolean;
  /** False for a bare word such as `GitHub`, which only looks like code. */
  readonly isCode: boolean;
}

const EXTENSION =
  /\.(?:[cm]?[jt]sx?|py|rs|go|java|kts?|swift|dart|cs|cc?|cpp|h|hpp|rb|php|exs?|lua|scala|sol|gd|vue|svelte|astro|s?css|html|mdx?|jsonc?|ya?ml|toml|sql|sh|ps1|prisma|proto|graphql|tf|xml|nix|feature)$/;
const PATH_LIKE = /(?:\*\*tests\*\*|[\w@$+.~*/\\<>{}[\]-]|\([\w-]{1,30}\)\/)+/g;
const NOT_ONE_PATH = /[*<>{}~$@]|\.\.|^\.\w+$|^\.\w{1,4}\/\.|^\/\/|\.\w{2,4}\/[^/]*$/;
const PRODUCT = /^(?:[A-Z][A-Za-z\d]*|node|next|vue|three|chart|transformers|d3)\.js$/;

const IDENTIFIER = String.raw`[A-Za-z_$][\w$]{0,99}`;
const QUALIFIED = String.raw`${IDENTIFIER}(?:(?:\.|::)${IDENTIFIER}){0,5}`;
const MODIFIER = String.raw`(?:@\w+|pub|export|async|static|def|fn|func|function|class|struct|enum|interface|type|const) `;
const IN_CODE_SPAN = new RegExp(
  String.raw`^(?:${MODIFIER}){0,4}(${QUALIFIED})(?:$|(\()|<|\??: | = )`,
);
const CODE_SPAN_OR_WORD = new RegExp(
  String.raw`\`([^\`]{1,400})\`|(?<![\w$./@#-])(${QUALIFIED})(?![\w/-])(\()?`,
  'g',
);
const LOOKS_LIKE_CODE = /[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d]_[A-Za-z]|^_[a-z]/;
const LITERAL =
  /^(?:true|false|null|none|undefined|self|this|string|str|int|bool|boolean|number|any|async)$/i;
const KIND =
  'function|method|class|component|struct|enum|interface|trait|type|hook|helper|dataclass|protocol';
const KIND_AFTER = new RegExp(`^ (?:${KIND})(?:e?s)?\\b`, 'i');
const TYPE_AFTER = /^ (?:class|dataclass|struct|enum|interface|component)\b/;
const KIND_BEFORE = new RegExp(`\\b(?:${KIND}) $`, 'i');

const MAKES =
  /^(?:create|add|implement|define|write|build|introduce|scaffold|new|创建|新增|实现|添加|新建|编写)/i;
const REMOVES = /^(?:remove|delete|drop|删除|移除)/i;
/** After one of these, a name is no longer the verb's object. */
const PREPOSITION =
  /\b(?:in|into|to|for|from|with|of|on|at|by|via|using|under|inside|that|which|when|if|so|as|after|before|around|across|extending|implementing|calling)\b|[:(;—–]|[,.] (?!and )[a-z]|\band [a-z]/i;
const ASIDE =
  /(?:\b(?:e\.g\.?|i\.e\.|such as|like|per|see|from|or|not|no|never|instead of|similar to|following|follows?|matching|mirror(?:ing|s)?|based on|than|was|replac(?:es?|ing)|renam(?:e|ed|ing)|mov(?:e|ed|ing)|as in|pattern (?:in|of))[ ,:(`*"']{1,4}(?:(?:the|an?|new|old|existing) ){0,2}`?)$/i;
const ALTERNATIVE_AFTER = /^[`*]{0,3} \(?(?:or|if)\b/i;

export function namesIn(
  sentence: Passage,
  isInTitle: boolean,
): { files: NamedFile[]; symbols: NamedSymbol[] } {
  const paths = pathsIn(sentence);
  const isPath = (span: Span): boolean =>
    paths.some(({ start, end }) => start < span.end && span.start < end);
  const nameAt = ({ start, end }: Span): Name => ({
    start,
    end,
    isInTitle,
    role: roleOf(sentence, { start, end }),
  });
  return {
    files: paths.map((each) => ({ ...nameAt(each), path: each.path })),
    symbols: symbolsIn(sentence)
      .filter((each) => !isPath(each))
      .map((each) => ({ ...each, ...nameAt(each) })),
  };
}

function pathsIn(sentence: Passage): (Span & { path: string })[] {
  return findAll(sentence, PATH_LIKE).flatMap(({ start, match: [found] }) => {
    // A formatter turns `__tests__` into `**tests**`.
    const marked = found.replaceAll('**tests**', '__tests__');
    const opening = /^(?:\*\*|\[(?![^/]{0,60}\]\/))?/.exec(marked)?.[0].length ?? 0;
    const written = marked.slice(opening).replace(/[.*_\]]{1,5}$/, '');
    if (!EXTENSION.test(written) || NOT_ONE_PATH.test(written) || PRODUCT.test(written)) return [];
    const path = normalizePath(written.replaceAll('\\_', '_'));
    return { start: start + opening, end: start + opening + written.length, path };
  });
}

function symbolsIn(sentence: Passage): Omit<NamedSymbol, 'role' | 'isInTitle'>[] {
  return findAll(sentence, CODE_SPAN_OR_WORD).flatMap(({ start, end, match }) => {
    const [, code, word, bracket] = match;
    const [, written = word, opening = bracket] = IN_CODE_SPAN.exec(code ?? '') ?? [];
    if (written === undefined || LITERAL.test(written) || EXTENSION.test(written)) return [];
    const isCall = opening !== undefined && !sentence.text.startsWith('s)', end - sentence.start);

    const [name = '', owner] = written.split(/\.|::/).reverse();
    const { before, after } = around(sentence, { start, end });
    const isDefinition = isCall || KIND_AFTER.test(after) || KIND_BEFORE.test(before);
    const isTypeName =
      /^[A-Z][a-z]/.test(written) && start > sentence.start && TYPE_AFTER.test(after);
    if (code === undefined && !isCall && !isTypeName && !LOOKS_LIKE_CODE.test(written)) return [];
    const isCode = code !== undefined || isDefinition || /_|^[a-z]{2,}[A-Z][a-z]/.test(written);
    return name.length > 2 ? { start, end, name, owner, isDefinition, isCode } : [];
  });
}

function roleOf(sentence: Passage, span: Span): Role {
  const { before, after } = around(sentence, span);
  if (ASIDE.test(before.slice(-60)) || ALTERNATIVE_AFTER.test(after)) return 'aside';
  // Other names before it may form a list: "Define `A` (a set), `B` and `C`".
  const words = blankOut(before, /`[^`]*`|\([^()]*\)/g).replace(/^[\s*_]+/, '');
  const isObject = !PREPOSITION.test(words.slice(-200)) && words.split(/[\s,`]+/).length <= 6;
  if (REMOVES.test(words)) return isObject ? 'removed' : 'aside';
  return isObject && MAKES.test(words) ? 'made' : 'worked-on';
}

function around({ start, text }: Passage, span: Span): { before: string; after: string } {
  return {
    before: text.slice(0, span.start - start),
    after: text.slice(span.end - start, span.end - start + 40),
  };
}
