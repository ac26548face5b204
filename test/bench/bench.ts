/** Measures Specwarden beside its peers. Each part runs when the paths that it needs are given. */
import { Command } from 'commander';
import { formatTable } from '../../src/core/text/table';
import { benchAudit } from './audit';

const program = new Command('npm run bench --')
  .option('--project <dir>', 'a gzkit project with full history and a thresholds file')
  .option('--gz <program>', "gzkit's own command")
  .option('--adr <id>', 'the ADR to time alone', 'ADR-0.0.16')
  .parse();
const options = program.opts();

const parts = [options.project && options.gz && benchAudit(options)].filter(Boolean);
if (parts.length === 0) program.help({ error: true });

for (const { rows, notes } of parts) {
  const cells = rows.map(({ work, ours, peer }) => [
    work,
    ours.toFixed(1),
    peer.toFixed(1),
    `${(peer / ours).toFixed(1)}×`,
  ]);
  console.log(
    [formatTable([['Work', 'Ours (ms)', 'Peer (ms)', 'Faster by'], ...cells]), ...notes, ''].join(
      '\n',
    ),
  );
}
