import { prdReviewsOf } from '../../core/engines/prd';
import { triageReviewsOf } from '../../core/engines/triage';
import type { Session } from '../session';
import type { ProjectTree } from './branch';
import { prdBranch } from './prdBranch';
import { triageBranch } from './triageBranch';

export async function reviewsTree(session: Session): Promise<ProjectTree> {
  const { project } = session;
  return {
    branches: [
      ...(await prdReviewsOf(project)).map((review) => prdBranch(session, review)),
      ...triageReviewsOf(project).map((review) => triageBranch(session, review)),
    ],
  };
}
