import { ExitCode } from '../../core/findings/exitCode';
import { buildGraph } from '../../core/graph/buildGraph';
import { isTrusted } from '../../core/graph/model';
import { UserError } from '../../core/project/userError';
import { toJson } from '../../core/text/json';
import { count } from '../../core/text/wording';
import type { Context, JsonFlag, Outcome } from '../context';

export async function runDossierIndex(context: Context, { json }: JsonFlag): Promise<Outcome> {
  const project = context.open();
  const { problems } = project.config();
  UserError.throwIfAny(problems);
  const { paths, symbols, edges, gaps } = await buildGraph(project);
  const totals = {
    files: paths.length,
    definitions: symbols.filter(({ kind }) => kind !== 'module').length,
    trusted_edges: edges.filter(isTrusted).length,
    gaps,
  };
  const summary = `Indexed ${count(totals.files, 'file')}: ${count(totals.definitions, 'definition')} and ${count(totals.trusted_edges, 'trusted edge')}.`;
  const lines = [
    ...gaps.map(({ path, line = 1, reason }) => `${path}:${line}: ${reason}`),
    summary,
  ];
  return { stdout: json ? toJson(totals) : `${lines.join('\n')}\n`, exitCode: ExitCode.ok };
}
