import { startOfFile } from '../../text/position';
import type { Claim, WorkItem } from '../model';
import type { Catalog } from './catalog';
import { completionOf, hasPassingRun, type Completion } from './completion';
import { readBriefBody, type BriefBody } from './documents/briefBody';
import type { BriefRequirement } from './documents/requirements';
import { GZKIT_SCOPE } from './ids';
import type { Ledger, Receipt } from './ledger';
import { parseTimestamp } from './ledgerRows';
import type { ObpiLink } from './linkage';

/** gzkit's work item, with all that its brief, its ADR's checklist and the ledger say of it. */
export interface Obpi extends WorkItem, ObpiLink {
  /** Undefined when there is no brief. */
  readonly body: BriefBody | undefined;
  readonly completion: Completion;
  readonly requirements: readonly BriefRequirement[];
}

export function readObpi(link: ObpiLink, { project, ledger }: Catalog): Obpi {
  const { brief, entry, rows } = link;
  const body = brief && readBriefBody(brief.file, project.host);
  const completion = completionOf(entry);
  const created = entry ? ledger.locate(entry.created) : startOfFile(ledger.file.path);
  return {
    ...link,
    scope: GZKIT_SCOPE,
    title: body?.title ?? '',
    location: body?.location ?? rows[0]?.location ?? created,
    body,
    completion,
    requirements: body?.requirements ?? [],
    claims: [
      ...rows,
      ...(body?.status ? [body.status] : []),
      ...completion.closingReceipts.map((receipt) => receiptClaim(receipt, ledger)),
    ],
  };
}

function receiptClaim(receipt: Receipt, ledger: Ledger): Claim {
  return {
    source: 'receipt',
    id: receipt.id,
    isDone: true,
    location: ledger.locate(receipt),
    anchor: {
      commit: receipt.anchor?.commit,
      time: parseTimestamp(receipt.ts),
      hasPassingRun: hasPassingRun(receipt),
    },
  };
}
