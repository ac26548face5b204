import { URI } from 'vscode-uri';
import type { Host } from '../core/project/ports';
import { toProjectPath } from '../node/roots';
import type { TrackerChoice, TrackerChoices } from './protocol';

/** The tracker that the user chose for each project. The editor keeps the choices over a reload. */
export class ChosenTrackers {
  readonly #choices: Map<string, TrackerChoice>;
  readonly #save: (choices: TrackerChoices) => void;

  constructor(saved: TrackerChoices, save: (choices: TrackerChoices) => void) {
    // GitHub is asked only on request. Its last answer can still reject a report, but not pass one.
    const restored = Object.entries(saved).map(
      ([id, choice]) => [id, 'file' in choice ? choice : { ...choice, isOutdated: true }] as const,
    );
    this.#choices = new Map(restored);
    this.#save = save;
  }

  trackerOf({ id, root }: { readonly id: string; readonly root: string }): Host['tracker'] {
    const choice = this.#choices.get(id);
    if (!choice || !('file' in choice)) return choice;
    return { path: toProjectPath(root, URI.parse(choice.file).fsPath) };
  }

  choose(id: string, choice: TrackerChoice | undefined): void {
    if (choice) this.#choices.set(id, choice);
    else this.#choices.delete(id);
    this.#saveAll();
  }

  /** Keeps the files, which can be read again. */
  forgetAnswers(): void {
    for (const [id, choice] of this.#choices) if (!('file' in choice)) this.#choices.delete(id);
    this.#saveAll();
  }

  #saveAll(): void {
    const choices = [...this.#choices].map(([id, choice]) => [id, withoutBodies(choice)] as const);
    this.#save(Object.fromEntries(choices));
  }
}

/** The text of the issues is most of an answer's size, and G2 does not need it. */
function withoutBodies(choice: TrackerChoice): TrackerChoice {
  if (!('issues' in choice)) return choice;
  return { ...choice, issues: choice.issues.map((issue) => ({ ...issue, body: undefined })) };
}
