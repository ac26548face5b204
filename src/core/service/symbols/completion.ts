import type { Project } from '../../project/project';
import { compareNaturally } from '../../text/order';
import type { Position, Range } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import { symbolsOf, type IdSymbol } from './symbols';

const TYPED_ID = /(?<![\w-])(?:(?:ADR|OBPI|REQ|N?FR|AC|OQ|TS|SC)(?:-[\w.-]*)?|R-[\w.]*)$/i;
/** Inside a `covers` tag: the keyword, then only other ids and punctuation. */
const IN_TAG = /(?:@|#\[)(?:\w+\.)*covers\b(?:[\s(["'`,:=]|REQ-[\d.-]+)*?([A-Za-z][\w.-]*)?$/i;

export interface Completions {
  /** The text that a completion replaces. */
  readonly range: Range;
  /** The likeliest first. */
  readonly symbols: readonly IdSymbol[];
}

export async function complete(
  project: Project,
  file: SourceFile,
  position: Position,
): Promise<Completions | undefined> {
  const { text } = file.line(position.line);
  const before = text.slice(Math.max(0, position.character - 300), position.character);
  const tag = IN_TAG.exec(before);
  const typed = tag ? (tag[1] ?? '') : TYPED_ID.exec(before)?.[0];
  if (typed === undefined || /covers$/i.test(before)) return undefined;

  // Every space that is typed comes here, so the project is read only from this point on.
  const symbols = await symbolsOf(project);
  const [prefix = ''] = tag ? ['REQ'] : typed.toUpperCase().split('-');
  const prd = symbols.prdOf(file);
  const candidates = symbols
    .all()
    .filter(
      (symbol) =>
        symbol.id.startsWith(prefix) && (symbol.kind !== 'PRD item' || symbol.context === prd),
    );
  const isCovered = (symbol: IdSymbol): boolean =>
    tag !== null &&
    symbol.kind === 'REQ' &&
    (symbol.requirement.tags.length > 0 || !symbol.requirement.owesTest);
  const rest = /^[\w.-]*(?<!\.)/.exec(text.slice(position.character))?.[0] ?? '';
  return {
    range: {
      start: { ...position, character: position.character - typed.length },
      end: { ...position, character: position.character + rest.length },
    },
    symbols: candidates.sort(
      (a, b) => Number(isCovered(a)) - Number(isCovered(b)) || compareNaturally(a.id, b.id),
    ),
  };
}
