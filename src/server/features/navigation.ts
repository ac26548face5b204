import {
  CompletionItemKind,
  LSPErrorCodes,
  ResponseError,
  SymbolKind,
  type Connection,
  type TextDocumentPositionParams,
} from 'vscode-languageserver';
import { UserError } from '../../core/project/userError';
import { complete } from '../../core/service/symbols/completion';
import { assertRenameable, rename } from '../../core/service/symbols/rename';
import { symbolsOf, type IdSymbol, type Symbols } from '../../core/service/symbols/symbols';
import { contains, type Location } from '../../core/text/position';
import { testsLabel } from '../engines/audit/labels';
import type { Session } from '../session';
import type { Workspace } from '../workspace';
import { joinFacts } from './labels';

const SYMBOL_KINDS: Readonly<Record<IdSymbol['kind'], SymbolKind>> = {
  ADR: SymbolKind.Module,
  'plain ADR': SymbolKind.Module,
  OBPI: SymbolKind.Class,
  REQ: SymbolKind.Property,
  'PRD item': SymbolKind.Property,
  requirement: SymbolKind.Property,
  'spec item': SymbolKind.Property,
};
const MAX_SYMBOLS = 500;
const MAX_LABEL_LENGTH = 80;

interface SymbolAtCursor {
  readonly session: Session;
  readonly symbols: Symbols;
  readonly symbol: IdSymbol;
  /** The id under the cursor. */
  readonly location: Location;
}

export function answerNavigation(connection: Connection, workspace: Workspace): void {
  /** Answers nothing where there is no id, so that the editor asks the language's own server. */
  function onId<Params extends TextDocumentPositionParams, Result>(
    answer: (found: SymbolAtCursor, params: Params) => Result | Promise<Result>,
  ): (params: Params) => Promise<Result | undefined> {
    return async (params) => {
      const { session, file } = workspace.documentAt(params.textDocument.uri) ?? {};
      if (!session || !file) return undefined;
      const symbols = await symbolsOf(session.project);
      const found = symbols.at(file, params.position);
      try {
        return found && (await answer({ ...found, session, symbols }, params));
      } catch (error) {
        throw error instanceof UserError
          ? new ResponseError(LSPErrorCodes.RequestFailed, error.message)
          : error;
      }
    };
  }

  connection.onDefinition(onId(({ session, symbol }) => session.locate(symbol.location)));
  connection.onReferences(
    onId(async ({ session, symbols, symbol }, { context }) => {
      const { path, range } = symbol.location;
      const uses = (await symbols.usesOf(symbol)).map((use) => use.file.locate(use));
      const others = uses.filter((use) => use.path !== path || !contains(range, use.range.start));
      return [...(context.includeDeclaration ? [symbol.location] : []), ...others].map((each) =>
        session.locate(each),
      );
    }),
  );
  connection.onPrepareRename(
    onId(({ symbols, symbol, location }) => {
      assertRenameable(symbols, symbol);
      return { range: location.range, placeholder: symbol.id };
    }),
  );
  connection.onRenameRequest(
    onId(async ({ session, symbols, symbol }, { newName }) => ({
      changes: session.changesOf(await rename(symbols, symbol, newName)),
    })),
  );

  connection.onCompletion(async ({ textDocument, position }) => {
    const document = workspace.documentAt(textDocument.uri);
    const found = document && (await complete(document.session.project, document.file, position));
    return found?.symbols.map((symbol, index) => ({
      label: symbol.id,
      labelDetails: { description: symbol.title.slice(0, MAX_LABEL_LENGTH) },
      detail: joinFacts([
        symbol.kind === 'REQ' && testsLabel([symbol.requirement]).text,
        symbol.title,
      ]),
      kind: CompletionItemKind.Reference,
      sortText: String(index).padStart(6, '0'),
      textEdit: { range: found.range, newText: symbol.id },
    }));
  });

  connection.onWorkspaceSymbol(async ({ query }) => {
    const words = query.toLowerCase().split(/\s+/);
    const byProject = await Promise.all(
      workspace.sessions().map(async (session) =>
        (await symbolsOf(session.project))
          .all()
          .map(({ id, title, kind, location }) => ({
            name: `${id} ${title}`.trim(),
            kind: SYMBOL_KINDS[kind],
            containerName: kind,
            location: session.locate(location),
          }))
          .filter(({ name }) => words.every((word) => name.toLowerCase().includes(word))),
      ),
    );
    return byProject.flat().slice(0, MAX_SYMBOLS);
  });
}
