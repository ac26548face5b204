/** What completing a brief changes in the brief and in its ADR. */

import { frontMatterOf, setFields } from '../../../../markdown/frontMatter';
import { sectionsTitled } from '../../../../markdown/sections';
import { KEY_PROOF, SUMMARY, summaryIn } from '../../../../specs/gzkit/documents/evidence';
import { insert, insertParagraphs, replace, type TextEdit } from '../../../../text/edit';
import type { Location } from '../../../../text/position';
import type { SourceFile } from '../../../../text/sourceFile';
import { oneLine } from '../../../../text/wording';
import type { NamedObpi } from './namedObpi';
import { describeRun, type Proof } from './newRows';

export interface FileEdits {
  readonly file: SourceFile;
  readonly edits: readonly TextEdit[];
}

export function completionEdits({ adr, obpi }: NamedObpi, proof: Proof): FileEdits[] {
  const { brief, body, rows, requirements } = obpi;
  const inAdr = { file: adr.adr.file, edits: ticks(adr.adr.file, rows) };
  if (!brief) return [inAdr];
  const { file } = brief;
  const hasOpenStatus = frontMatterOf(file).fields.has('status') && !body?.status?.isDone;
  const edits = [
    ...(hasOpenStatus ? setFields(file, { status: 'Completed' }) : []),
    ...ticks(file, requirements),
    ...evidenceEdits(file, proof),
  ];
  return [{ file, edits }, inAdr].filter((each) => each.edits.length > 0);
}

/** Ticks the first empty box on each line. */
function ticks(file: SourceFile, items: readonly { location: Location }[]): TextEdit[] {
  const lines = new Set(items.map(({ location }) => file.line(location.range.start.line)));
  return [...lines].flatMap(({ text, start }) => {
    const box = start + text.indexOf('[ ]');
    return box < start ? [] : replace(file, { start: box, end: box + 3 }, '[x]');
  });
}

/** What the sections already say is kept. */
function evidenceEdits(file: SourceFile, { run, summary }: Proof): TextEdit[] {
  const additions = [
    {
      title: 'Implementation Summary',
      pattern: SUMMARY,
      text: summary === summaryIn(file) ? '' : `- Summary: ${asInlineText(summary)}`,
    },
    { title: 'Key Proof', pattern: KEY_PROOF, text: describeRun(run) },
  ]
    .filter(({ text }) => !file.text.includes(text))
    .map((each) => ({ ...each, heading: sectionsTitled(file, each.pattern)[0]?.heading }));

  const underHeadings = additions.flatMap(({ heading, text }) =>
    heading ? insertBelow(file, heading.end, text) : [],
  );
  const sections = additions.flatMap(({ heading, title, text }) =>
    heading ? [] : `## ${title}\n\n${text}`,
  );
  const atEnd =
    sections.length > 0 ? [insertParagraphs(file, undefined, sections.join('\n\n'))] : [];
  return [...underHeadings, ...atEnd];
}

function insertBelow(file: SourceFile, headingEnd: number, text: string): TextEdit {
  const heading = file.lineAt(headingEnd);
  const underline = file.line(heading.index + 1);
  const last = /^[=-]+$/.test(underline.text) ? underline : heading;
  const gap = file.line(last.index + 1).text.trim() === '' ? '' : '\n';
  return insert(file, last.end, `\n\n${text}${gap}`);
}

/** On one line it cannot begin a heading, and with `<` escaped it cannot begin a comment. */
function asInlineText(text: string): string {
  return oneLine(text).replaceAll('<!--', '&lt;!--');
}
