import type { Project } from '../project/project';
import type { IdMention, Spec } from './model';

/** A way of writing specs. `Model` is the format's own reading of them, for its own engine. */
export interface SpecFormat<Model = unknown> {
  readonly name: string;
  /** Whether a file at this path may be one of its documents. */
  matches(path: string): boolean;
  /** Its paths are so distinctive that no other format is offered them. */
  readonly isExclusive?: boolean;
  /** Runs after every edit, so it should get what it needs of each file through `fileFacts`. */
  read(paths: readonly string[], project: Project): Model;
  specsIn(model: Model, project: Project): readonly Spec[];
  /** Its ids in a text that begins at offset `base`. Without this, tests cannot cite them. */
  findIds?(text: string, base: number): Omit<IdMention, 'format'>[];
  /** A spec's id without the part that people often leave out, such as a slug. */
  shortId?(id: string): string;
}
