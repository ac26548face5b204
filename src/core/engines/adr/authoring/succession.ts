/** Records that one ADR supersedes another, whatever their format. */

import { groupBy, unique } from '../../../collections';
import { UserError } from '../../../project/userError';
import type { TextEdit } from '../../../text/edit';
import type { SourceFile } from '../../../text/sourceFile';

interface DecisionRecord {
  readonly id: string;
  readonly file: SourceFile;
}

/** A record that another one names. It may not exist. */
export interface Named<Adr> {
  readonly name: string;
  readonly adr: Adr | undefined;
}

/** How one format states that an ADR supersedes another. */
export interface SuccessionFormat<Adr> {
  readonly adrs: readonly Adr[];
  /** What the record itself says. */
  successorsOf(adr: Adr): Named<Adr>[];
  predecessorsOf(adr: Adr): Named<Adr>[];
  /** Replaces any successor that the old record names. */
  markSuperseded(old: Adr, successor: Adr): TextEdit[];
  addPredecessor(successor: Adr, old: Adr): TextEdit[];
  removePredecessor(formerSuccessor: Adr, old: Adr): TextEdit[];
}

export interface SuccessionPlan {
  /** By path. */
  readonly edits: Map<string, TextEdit[]>;
  /** The successors that the old record had, and loses. */
  readonly replaced: readonly string[];
}

/** Throws for a succession that both records state already, or that would close a circle. */
export function planSuccession<Adr extends DecisionRecord>(
  format: SuccessionFormat<Adr>,
  old: Adr,
  successor: Adr,
): SuccessionPlan {
  const claimants = groupBy(
    format.adrs.flatMap((claimant) =>
      format.predecessorsOf(claimant).map(({ adr }) => ({ claimant, adr })),
    ),
    ({ adr }) => adr,
  );
  const claimantsOf = (adr: Adr): Adr[] =>
    claimants.get(adr)?.map(({ claimant }) => claimant) ?? [];

  // A set visits what is added to it while it is being walked.
  const later = new Set([successor]);
  for (const adr of later)
    for (const next of [...format.successorsOf(adr).map((each) => each.adr), ...claimantsOf(adr)])
      if (next) later.add(next);
  if (later.has(old))
    throw new UserError(
      `${successor.id} cannot supersede ${old.id}: that would make a circle, since ${old.id} has taken its place.`,
    );

  const named = format.successorsOf(old);
  const isMarked = named.some(({ adr }) => adr === successor);
  const isNoted = claimantsOf(old).includes(successor);
  if (isMarked && isNoted)
    throw new UserError(`${old.id} is superseded by ${successor.id} already.`);

  // Where the old record names this successor, any others share the succession with it.
  const rivals = isMarked ? [] : unique(claimantsOf(old)).filter((adr) => adr !== successor);
  const edits = [
    [old, isMarked ? [] : format.markSuperseded(old, successor)] as const,
    [successor, isNoted ? [] : format.addPredecessor(successor, old)] as const,
    ...rivals.map((rival) => [rival, format.removePredecessor(rival, old)] as const),
  ].filter(([, { length }]) => length > 0);
  const formerNames = isMarked ? [] : named.map(({ name, adr }) => adr?.id ?? name);
  return {
    edits: new Map(edits.map(([{ file }, inFile]) => [file.path, inFile])),
    replaced: unique([...formerNames, ...rivals.map(({ id }) => id)]),
  };
}
