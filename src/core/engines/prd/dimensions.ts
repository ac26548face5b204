import type { PrdContext } from './inputs/context';
import { mandatory, readableHeadings } from './rules/coverage';
import { hasGates } from './rules/gates';
import { anEarlierVersion, isPublishing, isUpdate } from './rules/lifecycle';
import { decorativeSource, editReason, fabrication, weakSource } from './rules/model';
import type { Dimension } from './rules/prdRule';
import { keepsImplementationOut } from './rules/scope';
import { experiencePart } from './rules/userContext';

interface DimensionInfo {
  readonly name: string;
  /** A dimension that does not apply is null, never 0, and stays out of the mean. */
  readonly isScored: (context: PrdContext) => boolean;
  /** What only a reader can check, with what the reader would need. */
  readonly judgements?: Readonly<Record<string, string>>;
}

const A_READER = 'a reader';
const THE_SOURCES = 'a reader with the source material';
const isComparable = (context: PrdContext): boolean =>
  isUpdate(context) && !anEarlierVersion(context);

export const DIMENSION_INFO: Readonly<Record<Dimension, DimensionInfo>> = {
  D1: {
    name: 'mandatory coverage',
    isScored: (context) => mandatory(context.prd).length > 0 && !readableHeadings(context),
  },
  D2: { name: 'gated sections', isScored: hasGates },
  D3: {
    name: 'naming',
    isScored: (context) => context.prd.template.sections.length > 0 && !readableHeadings(context),
    judgements: { 'A section name is specific to one industry.': A_READER },
  },
  D4: {
    name: 'content quality',
    isScored: () => true,
    judgements: {
      [fabrication.summary]: THE_SOURCES,
      [weakSource.summary]: THE_SOURCES,
      [decorativeSource.summary]: A_READER,
      'The prose is unclear.': A_READER,
      'The problem is restated in other words, or the goals describe mechanics.': A_READER,
      'An NFR does not really constrain the FRs that it names.': A_READER,
    },
  },
  D5: { name: 'changelog', isScored: isPublishing },
  D6: { name: 'id stability', isScored: isComparable },
  D7: {
    name: 'versioning',
    isScored: (context) => context.prd.template.lifecycle && isComparable(context),
    judgements: { 'A rewording changes a contract, and so needs a MAJOR bump.': A_READER },
  },
  D8: { name: 'section stability', isScored: isComparable },
  D9: { name: 'scope discipline', isScored: keepsImplementationOut },
  D10: {
    name: 'edit minimalism',
    isScored: (context) => (context.editAudit ? isComparable(context) : context.isDeclaredUpdate),
    judgements: {
      [editReason.summary]: 'a reader with the request',
    },
  },
  D11: {
    name: 'user context',
    isScored: (context) => experiencePart(context) !== undefined && context.prd.isEnglish(),
    judgements: { 'A persona, job, journey or role is invented.': THE_SOURCES },
  },
};
