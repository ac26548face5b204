import { groupBy, only, uniqueBy } from '../../../collections';
import type { Document } from '../../../evidence/specLinks';
import { isTrusted, type CodeSymbol } from '../../../graph/model';
import { findIds, obpiOf } from '../../../specs/gzkit/ids';
import { filesMentioning, readTags } from '../../../tests/projectTags';
import { compareNaturally } from '../../../text/order';
import { commitsTouching, type Past } from '../past';
import type { Row } from '../tiers';
import { testAround } from './calls';
import { historyKeys, type DossierContext } from './context';

/** From the most telling to the least. */
const LINKS = [
  'target',
  '@covers',
  'code span',
  'allowed path',
  'commit message',
  'allowed folder',
] as const;

/** In files. A brief that allows all of `src` says nothing about any one of them. */
const WIDEST_ALLOWED_FOLDER = 30;

interface GovernanceLink {
  readonly document: Document;
  readonly link: (typeof LINKS)[number];
  readonly symbol: CodeSymbol;
}

export async function governanceRows(
  context: DossierContext,
  past: Past | undefined,
): Promise<Row<'governance'>[]> {
  const {
    documents,
    objective,
    symbols: [first],
  } = context;
  const bonds: GovernanceLink[] = [
    ...(first
      ? (objective.documents ?? [])
          .slice(0, 1)
          .map((document) => ({ document, link: 'target', symbol: first }) as const)
      : []),
    ...(await byTags(context)),
    ...(await byMentions(context)),
    ...(past ? byCommits(context, past) : []),
  ].sort(
    (a, b) =>
      LINKS.indexOf(a.link) - LINKS.indexOf(b.link) ||
      compareNaturally(a.document.id, b.document.id),
  );

  const bondsOf = groupBy(bonds, ({ document }) => document);
  const entries = [...bondsOf].flatMap(([child, all]) => {
    const [best] = all;
    const closest = all.filter(({ link }) => link === best?.link).map(({ symbol }) => symbol);
    return documents
      .lineage(child)
      .filter((document) => document === child || !bondsOf.has(document))
      .map((document) => ({
        document,
        symbols: closest,
        link: document === child ? (best?.link ?? '') : `parent of ${child.id}`,
      }));
  });
  return uniqueBy(entries, ({ document }) => document).map(
    ({ document: { id, kind, status, file }, symbols, link }) => ({
      doc_id: id,
      kind,
      status: status ?? null,
      link,
      symbol: symbols[0]?.id ?? '',
      stale: past ? isStale(file.path, symbols, past) : null,
      path: file.path,
      line: 1,
    }),
  );
}

/** A document that is not committed yet is newer than any commit. */
function isStale(path: string, symbols: readonly CodeSymbol[], past: Past): boolean {
  const written = past.log.documentTimes.get(path) ?? Infinity;
  return symbols.some(({ id }) => past.touches(id).some(({ commit }) => commit.time > written));
}

/** A test that calls the symbol, and claims to cover a requirement of the brief. */
async function byTags({
  project,
  network,
  documents,
  symbols,
}: DossierContext): Promise<GovernanceLink[]> {
  const calls = symbols.flatMap((symbol) =>
    network
      .into(symbol.id)
      .filter(isTrusted)
      .flatMap(({ from }) => {
        const test = testAround(network, from);
        return test ? { symbol, test } : [];
      }),
  );
  const byPath = groupBy(calls, ({ test }) => test.path);
  const tags = await readTags(
    project,
    filesMentioning(project).filter(({ path }) => byPath.has(path)),
  );
  return tags.flatMap(({ file, test: { span }, requirement, isFixture }) => {
    const document = isFixture ? undefined : only(documents.named(obpiOf(requirement)));
    const covered = (byPath.get(file.path) ?? []).filter(
      ({
        test: {
          parts: [{ start }],
        },
      }) => span.start <= start && start < span.end,
    );
    return document
      ? covered.map(({ symbol }) => ({ document, link: '@covers', symbol }) as const)
      : [];
  });
}

async function byMentions({ documents, symbols, ids }: DossierContext): Promise<GovernanceLink[]> {
  const paths = new Set(symbols.map(({ path }) => path));
  const bonds = await Promise.all(
    documents.all.map(async (document) =>
      (await documents.linksOf(document, (path) => paths.has(path)))
        .filter(({ symbol, breadth }) => ids.has(symbol.id) && breadth <= WIDEST_ALLOWED_FOLDER)
        .map(({ symbol, link, breadth }): GovernanceLink => ({
          document,
          symbol,
          link: breadth > 1 ? 'allowed folder' : link,
        })),
    ),
  );
  return bonds.flat();
}

function byCommits(context: DossierContext, past: Past): GovernanceLink[] {
  return commitsTouching(past, historyKeys(context)).flatMap(({ commit, key }) =>
    findIds([commit.subject, ...commit.trailers].join('\n')).flatMap(({ id }) => {
      const [document, symbol] = [
        only(context.documents.named(obpiOf(id))),
        context.network.symbol(key),
      ];
      return document && symbol ? ({ document, link: 'commit message', symbol } as const) : [];
    }),
  );
}
