/** Measures Specwarden beside its peers. Each part runs when the paths that it needs are given. */
import { Command } from 'commander';
import { formatTable } from '../../src/core/text/table';
import '../support/hooks';
import { benchAudit } from './audit';
import { benchCheck } from './check';
import { benchDossier } from './dossier';
import { benchGrowth } from './growth';
import { benchOpening } from './opening';
import { benchPrd } from './prd';
import { benchScale } from './scale';
import { benchTasks } from './tasks';
import { benchTriage } from './triage';

const program = new Command('npm run bench --')
  .option('--project <dir>', 'a gzkit project with full history and a thresholds file')
  .option('--gz <program>', "gzkit's own command")
  .option('--adr <id>', 'the ADR to time alone', 'ADR-0.0.16')
  .option('--prd <file>', 'a PRD to type in, in its own project')
  .option('--codegraph <program>', "codegraph's own command")
  .option('--file <path>', 'the file to time a dossier of', 'src/gzkit/ledger.py')
  .option('--markdownlint <program>', "markdownlint-cli2's own command")
  .option('--scale', 'a generated project of ten times the size, beside --project and its --prd')
  .option(
    '--brief <path>',
    'the brief to type in',
    'docs/design/adr/foundation/ADR-0.0.16-frontmatter-ledger-coherence-guard/obpis/OBPI-0.0.16-04-backfill-and-ghi-closure.md',
  )
  .option('--test <path>', 'the test file to type in', 'tests/test_roles.py')
  .option('--openspec-project <dir>', 'a project that uses OpenSpec, with full history')
  .option('--openspec <program>', "OpenSpec's own command")
  .option('--triage', 'how a triage review grows with its report')
  .option('--growth', 'how task lists and test reports grow')
  .option('--opening', 'the stages of the first check of --project in an editor')
  .parse();
const options = program.opts();

async function main() {
  const parts = [
    options.project && options.gz && benchAudit(options),
    options.prd && (await benchPrd(options)),
    options.project && options.codegraph && benchDossier(options),
    options.project && options.markdownlint && benchCheck(options),
    options.project && options.prd && options.scale && (await benchScale(options)),
    options.openspecProject && options.openspec && benchTasks(options),
    options.triage && benchTriage(),
    options.growth && benchGrowth(),
    options.project && options.opening && (await benchOpening(options)),
  ].filter(Boolean);
  if (parts.length === 0) program.help({ error: true });

  for (const { rows, notes } of parts) {
    const cells = rows.map(({ work, ours, peer }) => [
      work,
      ours.toFixed(1),
      peer.toFixed(1),
      `${(peer / ours).toFixed(1)}×`,
      `${(ours / peer).toFixed(2)}×`,
    ]);
    const table = formatTable([['Work', 'Ours (ms)', 'Peer (ms)', 'Faster by', 'Share'], ...cells]);
    console.log([...(rows.length > 0 ? [table] : []), ...notes, ''].join('\n'));
  }
}

void main();
