import { applyEdits } from '../../src/core/text/edit';
import { check, open } from './projects';

/** Writes what an authoring command gives, and returns the file that it creates. */
export function apply(sandbox, author) {
  const project = open(sandbox);
  const { create, edits = [] } = author(project);
  for (const [path, inFile] of edits)
    sandbox.write({ [path]: applyEdits(project.file(path), inFile) });
  if (create) sandbox.write({ [create.path]: create.text });
  return create;
}

export async function rulesIn(sandbox) {
  return (await check(sandbox)).findings.map(({ rule }) => rule);
}
