import { memoize } from '../memoize';
import type { Project } from '../project/project';
import type { SpecFormat } from './format';
import { gzkitFormat } from './gzkit/format';
import type { IdMention } from './model';
import { plainAdrFormat } from './plainAdr/format';
import { prdFormat } from './prd/format';

export const SPEC_FORMATS: readonly SpecFormat[] = [gzkitFormat, plainAdrFormat, prdFormat];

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
