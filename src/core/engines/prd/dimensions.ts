import type { PrdContext } from './inputs/context';
import { mandatorySections, needsEnglishHeadings } from './rules/coverage';
import { hasGates } from './rules/gates';
import { isPublishing, isUpdate, needsPriorVersion } from './rules/lifecycle';
import {
  ambiguity,
  contradiction,
  decorativeSource,
  editReason,
  fabrication,
  gap,
  weakSource,
} from './rules/model';
import type { Dimension } from './rules/prdRule';
import { keepsImplementationOut } from './rules/scope';
import { experienceSection } from './rules/userContext';

interface DimensionInfo {
  readonly name: string;
  /** A dimension that does not apply is null, never 0, and stays out of the mean. */
  readonly isScored: (context: PrdContext) => boolean;
  /** Checks that need human judgement, each with the input that it needs. */
  readonly manualChecks?: Readonly<Record<string, string>>;
}

const NEEDS_READER = 'a reader';
const NEEDS_SOURCES = 'a reader with the source material';
const isComparable = (context: PrdContext): boolean =>
  isUpdate(context) && !needsPriorVersion(context);

export const DIMENSION_INFO: Readonly<Record<Dimension, DimensionInfo>> = {
  D1: {
    name: 'mandatory coverage',
    isScored: (context) =>
      mandatorySections(context.prd).length > 0 && !needsEnglishHeadings(context),
  },
  D2: { name: 'gated sections', isScored: hasGates },
  D3: {
    name: 'naming',
    isScored: (context) =>
      context.prd.template.sections.length > 0 && !needsEnglishHeadings(context),
    manualChecks: { 'A section name is specific to one industry.': NEEDS_READER },
  },
  D4: {
    name: 'content quality',
    isScored: () => true,
    manualChecks: {
      [fabrication.summary]: NEEDS_SOURCES,
      [weakSource.summary]: NEEDS_SOURCES,
      [decorativeSource.summary]: NEEDS_READER,
      [contradiction.summary]: NEEDS_READER,
      [gap.summary]: NEEDS_READER,
      [ambiguity.summary]: NEEDS_READER,
      'The prose is unclear.': NEEDS_READER,
      'The problem is restated in other words, or the goals describe mechanics.': NEEDS_READER,
      'An NFR does not really constrain the FRs that it names.': NEEDS_READER,
    },
  },
  D5: { name: 'changelog', isScored: isPublishing },
  D6: { name: 'id stability', isScored: isComparable },
  D7: {
    name: 'versioning',
    isScored: (context) => context.prd.template.lifecycle && isComparable(context),
    manualChecks: { 'A rewording changes a contract, and so needs a MAJOR bump.': NEEDS_READER },
  },
  D8: { name: 'section stability', isScored: isComparable },
  D9: { name: 'scope discipline', isScored: keepsImplementationOut },
  D10: {
    name: 'edit minimalism',
    isScored: (context) => (context.editAudit ? isComparable(context) : context.owesEditAudit),
    manualChecks: {
      [editReason.summary]: 'a reader with the request',
    },
  },
  D11: {
    name: 'user context',
    isScored: (context) => experienceSection(context) !== undefined && context.prd.isEnglish(),
    manualChecks: { 'A persona, job, journey or role is invented.': NEEDS_SOURCES },
  },
};
