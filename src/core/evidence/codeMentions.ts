import { unique } from '../collections';
import { blocksOf } from '../markdown/blocks';
import { withoutComments } from '../markdown/plainText';
import { fileFacts } from '../project/facts';
import { normalizePath } from '../text/paths';
import { SourceFile } from '../text/sourceFile';

/** What a document says about code. */
export interface CodeMentions {
  readonly allowedPaths: readonly string[];
  /** The code spans that could be a symbol or a source file. */
  readonly spans: readonly string[];
}

const NAME_OR_PATH = /^[\p{L}_$][\p{L}\p{N}_$./:#-]*(?:\(\))?$/u;
/** A plain word such as `check` is more often a command or a key than the function of that name. */
const DISTINCTIVE = /[_.#]|::|\p{Ll}\p{Lu}|\(\)$/u;
const FENCED = /^ *(`{3,9}|~{3,9})[^]*?^ *\1/gm;

function section(title: string): RegExp {
  return new RegExp(
    String.raw`^(#{2,}) +\W*(?:\d+\W+)?${title}\b.*(?:\n(?!(?!\1#)#{2,} ).*)*`,
    'gim',
  );
}

const [ALLOWED, DENIED] = [section('allowed paths'), section('(?:denied|forbidden) paths')];

/** Every dossier reads every spec, so only the Allowed Paths section is parsed as markdown. */
export const readCodeMentions = fileFacts('code mentions', ({ path, text }): CodeMentions => {
  const visible = withoutComments(text);
  const allowed = blocksOf(new SourceFile(path, visible.match(ALLOWED)?.join('\n') ?? '')).flatMap(
    ({ kind, text }) => {
      if (kind === 'code') return text.split('\n');
      if (kind !== 'item' && kind !== 'row') return [];
      // What follows the dash is a remark, and may name paths that are not allowed.
      const [entry = ''] = text.split(/ [—–-] /);
      return entry.includes('`') ? spansIn(entry) : entry.split(/\s/, 1);
    },
  );
  const spans = spansIn(visible.replace(FENCED, '').replace(DENIED, '')).map((span) =>
    span.replace(/\(.{0,200}\)$/, '()'),
  );
  return {
    allowedPaths: unique(allowed.map(normalizePath).filter(Boolean)),
    spans: unique(spans).filter((span) => NAME_OR_PATH.test(span) && DISTINCTIVE.test(span)),
  };
});

function spansIn(text: string): string[] {
  return (text.match(/`[^`\n]+`/g) ?? []).map((span) => span.slice(1, -1).trim());
}
