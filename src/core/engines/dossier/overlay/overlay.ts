/** The overlay is a language model's summary. This writes the prompt and reads the answer. */

import * as z from 'zod';
import promptTemplate from '../../../../../data/templates/dossierPrompt.md.njk';
import { escapeParagraph } from '../../../markdown/plainText';
import { jsonInAnswer } from '../../../text/modelAnswer';
import { template } from '../../../text/template';
import type { Dossier } from '../dossier';
import { renderDossier, type Overlay } from '../output/render';
import { TIER_NAMES } from '../tierInfo';
import { deriveJoins } from './joins';

const ROWS_IN_PROMPT = 8;

const renderPrompt = template(promptTemplate, 'markdown');

export function composePrompt(dossier: Dossier): string {
  const { verdicts } = renderDossier(dossier);
  return renderPrompt({
    target: dossier.target.name,
    joins: deriveJoins(dossier.tiers),
    tiers: TIER_NAMES.map((name) => ({
      name,
      verdict: verdicts[name],
      rows: dossier.tiers[name].rows.slice(0, ROWS_IN_PROMPT),
    })),
  });
}

/** Rejects the prompt's own `<your sentences>` placeholder. */
const prose = z
  .string()
  .trim()
  .max(4000)
  .regex(/^(?!<your )[^]*[\p{L}\p{N}]/u);
const answerSchema = z.object({
  bluf: prose,
  joins: z.array(z.object({ tiers: z.array(z.string()), note: z.string() })).default([]),
});

/** Undefined for an answer that is empty, malformed or a refusal, none of which has a BLUF. */
export function readOverlay(
  dossier: Dossier,
  response: string,
): (Overlay & { readonly dropped: number }) | undefined {
  const answer = answerSchema.safeParse(
    jsonInAnswer(response, 'bluf') ?? parsePlainAnswer(response),
  ).data;
  if (!answer) return undefined;
  // The model may reword a derived join, but cannot add one.
  const derived = deriveJoins(dossier.tiers);
  const joins = derived.map((join) => {
    const written = answer.joins.find(({ tiers }) =>
      join.tiers.every((name) => tiers.includes(name)),
    );
    const note = prose.safeParse(written?.note).data;
    return note === undefined
      ? join
      : { ...join, note: `${escapeModelText(note)} (model-written)` };
  });
  const reworded = joins.filter((join) => !derived.includes(join));
  return {
    bluf: escapeModelText(answer.bluf),
    joins,
    dropped: Math.max(0, answer.joins.length - reworded.length),
  };
}

function parsePlainAnswer(response: string): unknown {
  const [head = '', ...rest] = response.replace(/^[ \t]*```.*$/gm, '').split(/^[ \t*-]*\[JOIN\]/im);
  return {
    bluf: /^[^\w\n]{0,20}BLUF\b[*\s]*(?:[:—–-]|\n)\**([^]*)/im.exec(head)?.[1],
    joins: rest.map((entry) => {
      const [, pair = '', note = ''] = /^([^:]*):\**([^]*)/.exec(entry) ?? [];
      return { tiers: pair.match(/[a-z][a-z-]+/g) ?? [], note };
    }),
  };
}

function escapeModelText(text: string): string {
  return escapeParagraph(text.replaceAll('`', ''));
}
