import { commandIn, mediansOf, peakMemory, PRINT_PEAK_MEMORY, timeCommand } from './measure';

const ROUNDS = 7;

/** `adr audit-check` beside gzkit's, which takes one call for each ADR. */
export function benchAudit({ project, gz, adr }) {
  const { cold, warm } = commandIn(project);
  const argsFor = (target) => ['adr', 'audit-check', target, '--json'];
  const theirs = (id) => timeCommand([gz, ...argsFor(id)], { cwd: project }).milliseconds;

  const first = cold(argsFor('--all'), PRINT_PEAK_MEMORY);
  const ids = JSON.parse(first.stdout).audits.map((audit) => audit.adr);
  let peerAll = 0;
  const times = mediansOf(ROUNDS, (round) => {
    for (const id of ids.filter((_, index) => index % ROUNDS === round)) peerAll += theirs(id);
    return {
      peer: theirs(adr),
      oneCold: cold(argsFor(adr)).milliseconds,
      oneWarm: warm(argsFor(adr)).milliseconds,
      allCold: cold(argsFor('--all')).milliseconds,
      allWarm: warm(argsFor('--all')).milliseconds,
    };
  });
  return {
    rows: [
      { work: `${adr}, cold`, ours: times.oneCold, peer: times.peer },
      { work: `${adr}, warm`, ours: times.oneWarm, peer: times.peer },
      { work: `All ${ids.length} ADRs, cold`, ours: times.allCold, peer: peerAll },
      { work: `All ${ids.length} ADRs, warm`, ours: times.allWarm, peer: peerAll },
    ],
    notes: [`Peak memory of --all with a cold cache: ${peakMemory(first)}`],
  };
}
