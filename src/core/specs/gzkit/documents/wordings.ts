import { withPlainCharacters } from '../../../markdown/readable';
import { memoize } from '../../../memoize';
import type { SourceFile } from '../../../text/sourceFile';
import type { RequirementReader } from '../../model';
import { readBriefBody } from './briefBody';

export const briefRequirements: RequirementReader = {
  read: (file, host) => readBriefBody(file, host).requirements,
  relevantText: memoize(({ text }: SourceFile) =>
    text
      .split('\n\n')
      .filter((passage) => /REQ-|^ *>/im.test(withPlainCharacters(passage)))
      .join('\n\n')
      // Ticking a REQ does not reword it.
      .replace(/^([-*] )\[[xX]\]/gm, '$1[ ]'),
  ),
};
