import { unique } from '../../../collections';
import { reportAt } from '../../../findings/rule';
import { blocksOf, isProse } from '../../../markdown/blocks';
import { plainText } from '../../../markdown/plainText';
import { find, wordsOf } from '../../../markdown/prose';
import { readable } from '../../../markdown/readable';
import { blocksUnder } from '../../../markdown/sections';
import { OPTIONS, sectionNamed } from '../../../specs/plainAdr/layout';
import { referencesIn } from '../../../specs/plainAdr/references';
import type { AdrRule } from './adrRule';
import { isPlaceholder } from './placeholder';
import { isEmpty } from './sections';

const CHOSEN = /\bChosen option[*_:]*\s+(?:["“]([^"”\n]+)["”]|\*\*([^*\n]+)\*\*|(option \w+))/di;
const ALL_OR_NONE = /^(?:all|both|none)(?:$| .{0,30}\b(?:options|above|them)$)/i;
const MIN_SHARED_WORD_RATIO = 0.6;

export const chosenOption: AdrRule = {
  id: 'adr/chosen-option',
  severity: 'warning',
  summary: 'The chosen option is not among the considered ones.',
  advice:
    'List the chosen option with the others, so that a reader can see what it was weighed against.',
  *check({ adr: { file } }) {
    const considered = sectionNamed(file, /^considered options$/i);
    if (!considered || isEmpty(considered)) return;
    // "As in ADR-12" leaves the list to another record.
    if (
      considered.blocks.some(
        (block) => block.kind === 'paragraph' && referencesIn(file, block).length > 0,
      )
    )
      return;
    // An ADR with several decisions may list options outside Considered Options.
    const outcome = new Set(blocksUnder(file, /\boutcomes?$/i));
    const labels = blocksOf(file).filter((block) =>
      block.kind === 'heading'
        ? block.depth > 2 && !outcome.has(block)
        : block.kind !== 'code' && /^\W*option \w+\b/i.test(block.text),
    );
    const listed = blocksUnder(file, OPTIONS).filter(
      ({ kind, text }) => kind !== 'code' && !CHOSEN.test(text),
    );
    // Blocks exclude list numbers, so search whole lines.
    const options = unique([...listed, ...labels]).map(({ start, end }) =>
      plainText(readable(file).slice({ start: file.lineAt(start).start, end })),
    );
    for (const block of blocksOf(file).filter(isProse)) {
      const hit = find(block, CHOSEN);
      const [from = 0, to = 0] = hit?.match.indices?.slice(1).find(Boolean) ?? [];
      const span = { start: block.start + from, end: block.start + to };
      const chosen = plainText(file.slice(span));
      if (!hit || isPlaceholder(chosen) || ALL_OR_NONE.test(chosen)) continue;
      if (isAmong(chosen, options)) continue;
      yield reportAt(
        file,
        span,
        `"${chosen}" is not among the considered options. Add it there, or name one of them.`,
        {
          related: [
            { location: file.locate(considered.heading), message: 'The considered options' },
          ],
        },
      );
    }
  },
};

/** Matches by label or by most of the words, because the outcome often rewords the option. */
function isAmong(chosen: string, options: readonly string[]): boolean {
  const [, label, rest = chosen] = /^(?:option )?(\d+|[A-Z])\b[\s.:)—–-]*(.*)/i.exec(chosen) ?? [];
  const bullets = options.filter((option) => /^(?:[-*+]|\d+\.) /.test(option)).length;
  const labelled = new RegExp(
    String.raw`^[#\s*+-]*(?:option )?${label}\b|\boption ${label}\b`,
    'i',
  );
  if (
    label !== undefined &&
    (options.some((option) => labelled.test(option)) || (rest === '' && Number(label) <= bullets))
  )
    return true;
  const stems = (text: string): string[] =>
    wordsOf(text)
      .filter((word) => !/^(?:the|an?|use|using|with|and|to|of|in|for)$/.test(word))
      .map((word) => word.slice(0, 6));
  const wanted = stems(rest);
  return options.map(stems).some((words) => {
    const shared = wanted.filter((word) => words.includes(word)).length;
    return shared > 0 && shared >= MIN_SHARED_WORD_RATIO * Math.min(wanted.length, words.length);
  });
}
