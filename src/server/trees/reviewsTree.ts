import { prdReviewsOf } from '../../core/engines/prd';
import { triageReviewsOf } from '../../core/engines/triage';
import type { Session } from '../session';
import type { ProjectTree } from '../features/branch';
import { prdBranch } from '../engines/prd/tree';
import { triageBranch } from '../engines/triage/tree';

export async function reviewsTree(session: Session): Promise<ProjectTree> {
  const { project } = session;
  return {
    branches: [
      ...(await prdReviewsOf(project)).map((review) => prdBranch(session, review)),
      ...triageReviewsOf(project).map((review) => triageBranch(session, review)),
    ],
  };
}
