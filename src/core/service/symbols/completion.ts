import { uniqueBy } from '../../collections';
import { tracingOf } from '../../engines/trace';
import type { Covered } from '../../evidence/coverage';
import type { Project } from '../../project/project';
import { requirementNamesOf } from '../../specs/featureRequirements';
import { compareNaturally } from '../../text/order';
import type { Position, Range } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import { symbolsOf, type IdSymbol, type Symbols } from './symbols';

const TYPED_ID = /(?<![\w-])(?:(?:ADR|OBPI|REQ|N?FR|AC|OQ|TS|SC)(?:-[\w.-]*)?|R-[\w.]*)$/i;
/** Inside a `covers` tag: the keyword, then only other ids and punctuation. */
const IN_TAG =
  /(?:@|#\[)(?:\w+\.)*covers\b(?:[ \t(["'`:=]|REQ-[\d.-]+(?![\d.-])|(?:(?<=[ (["'`,:=])[\w.-]+\/[\w./-]+["'`]?)?,)*?((?<=[\s(["'`,:=])[\w.][\w./-]*)?$/i;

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
  const candidates = tag ? await coverable(symbols) : startingLike(typed, symbols, file);
  const rest =
    (tag ? /^[\w./-]*(?<!\.)/ : /^[\w.-]*(?<!\.)/).exec(text.slice(position.character))?.[0] ?? '';
  return {
    range: {
      start: { ...position, character: position.character - typed.length },
      end: { ...position, character: position.character + rest.length },
    },
    symbols: candidates,
  };
}

function startingLike(typed: string, symbols: Symbols, file: SourceFile): IdSymbol[] {
  const [prefix = ''] = typed.toUpperCase().split('-');
  const prd = symbols.prdOf(file);
  return symbols
    .all()
    .filter(
      (symbol) =>
        symbol.id.startsWith(prefix) && (symbol.kind !== 'PRD item' || symbol.context === prd),
    )
    .sort((a, b) => compareNaturally(a.id, b.id));
}

/** Every requirement that a tag can name, those that lack a test first. */
async function coverable(symbols: Symbols): Promise<IdSymbol[]> {
  const { project } = symbols;
  const { trace } = await tracingOf(project, false);
  const current = requirementNamesOf(project)
    .all()
    .filter(({ feature }) => !feature.change?.isArchived);
  const ofFeatures = uniqueBy(current, ({ name }) => name).map((requirement) => {
    const { name: id, text: title, location } = requirement;
    const symbol: IdSymbol = { kind: 'requirement', id, title, location };
    return { symbol, covered: trace(requirement) };
  });
  const reqs = symbols
    .all()
    .flatMap((symbol) => (symbol.kind === 'REQ' ? { symbol, covered: symbol.requirement } : []));
  const rankOf = ({ tags, owesTest }: Covered): number => Number(tags.length > 0 || !owesTest);
  return [...reqs, ...ofFeatures]
    .sort(
      (a, b) => rankOf(a.covered) - rankOf(b.covered) || compareNaturally(a.symbol.id, b.symbol.id),
    )
    .map(({ symbol }) => symbol);
}
