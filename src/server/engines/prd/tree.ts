import {
  DIMENSION_INFO,
  DIMENSIONS,
  formatScore,
  fullMessage,
  prdReviewsOf,
  SEVERITY_NAMES,
  type Dimension,
  type PrdFinding,
  type PrdReview,
} from '../../../core/engines/prd';
import type { NotChecked } from '../../../core/findings/rule';
import { count } from '../../../core/text/wording';
import { childrenFrom, type Branch, type ViewContent } from '../../features/branch';
import { joinFacts, SEVERITY_ICONS } from '../../features/labels';
import type { Session } from '../../session';
import { featureNames } from './featureNames';
import { lineLabel, REVIEW_ICONS, reviewLabel } from './labels';

/** PRD → dimension → finding. */
export async function prdTree(session: Session): Promise<ViewContent> {
  const reviews = await prdReviewsOf(session.project);
  const nameOf = featureNames(reviews.map(({ context }) => context.prd.file));
  return {
    branches: reviews.map((review) => prdBranch(session, review, nameOf(review.context.prd.file))),
  };
}

function prdBranch(session: Session, review: PrdReview, label: string): Branch {
  const { file, template, title } = review.context.prd;
  const { text, icon } = reviewLabel(review);
  return {
    key: file.path,
    label,
    description: joinFacts([text, file.path]),
    tooltip: `${file.path}\n${joinFacts([text, template.name])}`,
    icon,
    location: file.locate(title),
    report: { root: session.id, kind: 'scorecard', id: file.path },
    children: childrenFrom(DIMENSIONS, (dimension) => dimensionBranch(review, dimension)),
  };
}

function dimensionBranch(
  { context, scores, findings, notChecked }: PrdReview,
  dimension: Dimension,
): Branch {
  const found = findings.filter((finding) => finding.dimension === dimension);
  const skipped = notChecked.filter((each) => each.dimension === dimension);
  const score = scores[dimension];
  const [worst] = found;
  return {
    key: dimension,
    label: `${dimension} ${DIMENSION_INFO[dimension].name}`,
    description: joinFacts([
      formatScore(score),
      worst && count(found.length, 'finding'),
      skipped.length > 0 && `${skipped.length} not checked`,
    ]),
    icon: worst
      ? SEVERITY_ICONS[worst.severity]
      : score === null
        ? { id: 'dash' }
        : REVIEW_ICONS.pass,
    children: childrenFrom([...found, ...skipped], (each, index) => ({
      key: String(index),
      ...('rule' in each ? findingNode(each, context.prd.file.path) : notCheckedNode(each)),
    })),
  };
}

function findingNode(finding: PrdFinding, prdPath: string): Omit<Branch, 'key'> {
  const { message, severity, location } = finding;
  const description = joinFacts([SEVERITY_NAMES[severity], lineLabel(location, prdPath)]);
  return {
    label: message,
    description,
    tooltip: fullMessage(finding),
    icon: SEVERITY_ICONS[severity],
    location,
  };
}

function notCheckedNode({ check, needs }: NotChecked): Omit<Branch, 'key'> {
  return {
    label: 'Not checked',
    description: check,
    tooltip: `${check} Needs ${needs}.`,
    icon: { id: 'question' },
  };
}
