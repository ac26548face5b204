import { outlineReader } from '../evidence/selection/outline';
import { graphReader } from '../graph/extract';
import type { CodeReader } from '../project/ports';
import { checksReader } from '../tests/strength/fileSummary';
import { idleChecksReader } from '../tests/strength/idleChecks';
import { testFileReader } from '../tests/testFile';

/** Every reader that another thread may be asked to run. */
export const CODE_READERS: readonly CodeReader<unknown>[] = [
  testFileReader,
  checksReader,
  idleChecksReader,
  graphReader,
  outlineReader,
];
