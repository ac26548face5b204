/** Turns a dossier into the view that both of its templates show, and into markdown. */

import dossierTemplate from '../../../../../data/templates/dossier.md.njk';
import { recordOf } from '../../../collections';
import { escapeMarkdown } from '../../../markdown/plainText';
import { template } from '../../../text/template';
import { count, slugOf } from '../../../text/wording';
import { answersOf, noticeOf, QUESTIONS, type Answer, type Question } from '../answers';
import type { Dossier } from '../dossier';
import { judge, type Judgement } from '../judgements';
import { MAX_ROWS_SHOWN } from '../rows/gaps';
import { TIER_INFO, TIER_NAMES } from '../tierInfo';
import type { TierName } from '../tiers';
import { verdictFor, type Join } from '../verdicts';
import { LinkMaker } from './links';
import { markdownTable } from './tables';

/** A language model's additions, escaped as markdown. BLUF is "bottom line up front". */
export interface Overlay {
  readonly bluf: string;
  readonly joins: readonly Join[];
}

export interface RenderOptions {
  /** The relative path from the dossier's folder to the project's root, for links. */
  readonly toRoot?: string;
  readonly overlay?: Overlay | undefined;
}

export interface Rendered {
  readonly markdown: string;
  readonly verdicts: Readonly<Record<TierName, string>>;
  readonly view: DossierView;
}

/** What the markdown and HTML templates show. Users' text in it is escaped as inline markdown. */
interface DossierView {
  readonly title: string;
  readonly facts: readonly string[];
  readonly notice: string;
  readonly bluf: string;
  readonly answers: readonly AnswerView[];
  readonly tiers: readonly TierView[];
}

interface AnswerView extends Required<Omit<Answer, 'tiers'>> {
  readonly id: string;
  readonly title: string;
  readonly tiers: readonly TierView[];
}

interface TierView {
  readonly name: TierName;
  readonly title: string;
  /** Of its heading in the markdown. */
  readonly anchor: string;
  readonly verdict: string;
  /** The part of the verdict that is for people, with links. */
  readonly judgement: Judgement;
  readonly joins: readonly Join[];
}

const renderMarkdown = template(dossierTemplate, 'markdown');

export function renderDossier(
  dossier: Dossier,
  { toRoot = '', overlay }: RenderOptions = {},
): Rendered {
  const { target, head, isDirty, exitReason, objectiveSymbols } = dossier;
  const links = new LinkMaker(dossier, toRoot);
  const byName = recordOf(TIER_NAMES, (name) => tierView(name, dossier, overlay, links));
  const own = dossier.tiers['objective-symbols'].rows.find(({ symbol }) => symbol === target.name);
  const view = {
    title: links.cell(target.name),
    facts: [
      own ? `${own.kind} in ${escapeMarkdown(own.path ?? '')}` : target.kind,
      count(objectiveSymbols.length, 'symbol'),
      head === null ? 'no history' : `HEAD ${head}${isDirty ? ', with uncommitted changes' : ''}`,
    ],
    notice: noticeOf(dossier) ?? '',
    bluf: overlay?.bluf ?? '',
    answers: Object.entries(answersOf(dossier, links.name)).map(([question, answer]) => ({
      ...answer,
      id: slugOf(question),
      title: QUESTIONS[question as Question],
      note: answer.note ?? '',
      commands: answer.commands ?? [],
      tiers: answer.tiers.map((name) => byName[name]),
    })),
    tiers: Object.values(byName),
  };
  const tables = recordOf(TIER_NAMES, (name) => {
    const { rows } = dossier.tiers[name];
    const shown = rows.slice(0, MAX_ROWS_SHOWN);
    return { ...markdownTable(name, shown, links), hidden: rows.length - shown.length };
  });
  return {
    markdown: renderMarkdown({ ...view, exitReason, tables }),
    verdicts: recordOf(TIER_NAMES, (name) => byName[name].verdict),
    view,
  };
}

function tierView(
  name: TierName,
  dossier: Dossier,
  overlay: Overlay | undefined,
  links: LinkMaker,
): TierView {
  const { rows, dark } = dossier.tiers[name];
  const { title } = TIER_INFO[name];
  const joins = overlay?.joins.filter(({ tiers }) => tiers.includes(name)) ?? [];
  return {
    name,
    title,
    anchor: slugOf(`${title} ${name}`),
    verdict: verdictFor(name, rows, dark, joins),
    judgement: judge(name, rows, dark, links.name),
    joins,
  };
}
