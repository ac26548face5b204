import { memoize } from '../memoize';
import type { Project } from '../project/project';
import { bmadFormat } from './bmad/format';
import type { SpecFormat } from './format';
import { gzkitFormat } from './gzkit/format';
import { kiroFormat } from './kiro/format';
import type { IdMention, RequirementReader } from './model';
import { openSpecFormat } from './openSpec/format';
import { plainAdrFormat } from './plainAdr/format';
import { prdFormat } from './prd/format';
import { specKitFormat } from './specKit/format';
import { inScope, type TaskFormat } from './taskLists/format';
import type { Feature } from './taskLists/model';

export const TASK_FORMATS: readonly TaskFormat[] = [
  specKitFormat,
  kiroFormat,
  openSpecFormat,
  bmadFormat,
];

/** Where two formats read one file, the first names it. */
export const SPEC_FORMATS: readonly SpecFormat[] = [
  gzkitFormat,
  plainAdrFormat,
  ...TASK_FORMATS,
  prdFormat,
];

/** The features of every format that has task lists. */
export const featuresOf = memoize((project: Project): readonly Feature[] =>
  TASK_FORMATS.flatMap((format) => readFormat(project, format)),
);

export function requirementReaderOf({ format, name }: Feature): RequirementReader {
  const own = TASK_FORMATS.find((each) => each.name === format);
  return {
    read: (file, host) => inScope(name, own?.requirementsIn(file, host) ?? []),
    relevantText: ({ text }) => text,
  };
}

/** A format's own reading of a project's documents. */
export function readFormat<Model>(project: Project, format: SpecFormat<Model>): Model {
  return modelsOf(project)(format) as Model;
}

const modelsOf = memoize((project: Project) =>
  memoize((format: SpecFormat) => format.read(project.paths(mayBelongTo(format)), project)),
);

/** Tests whether a format matches a path that no exclusive format has taken. */
export const mayBelongTo = memoize((format: SpecFormat) => {
  const rivals = SPEC_FORMATS.filter((other) => other !== format && other.isExclusive);
  return (path: string) => format.matches(path) && !rivals.some((rival) => rival.matches(path));
});

/** The ids of every format in a text that begins at offset `base`, in order. */
export function findIdMentions(text: string, base = 0): IdMention[] {
  return SPEC_FORMATS.flatMap((format) =>
    (format.findIds?.(text, base) ?? []).map((mention) => ({ format: format.name, ...mention })),
  ).sort((a, b) => a.start - b.start);
}
