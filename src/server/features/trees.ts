import { uniqueBy } from '../../core/collections';
import type { TreeAddress, TreeLevel, TreeNode, ViewName } from '../protocol';
import type { Session } from '../session';
import { auditTree } from '../engines/audit/tree';
import type { Branch, ProjectTree } from './branch';
import { rankingTree } from '../engines/ranking';
import { reviewsTree } from '../trees/reviewsTree';

const TREES: Readonly<Record<ViewName, (session: Session) => ProjectTree | Promise<ProjectTree>>> =
  {
    audit: auditTree,
    ranking: rankingTree,
    reviews: reviewsTree,
  };

export function addressOf(view: ViewName, session: Session, ...keys: string[]): TreeAddress {
  return { view, keys: [session.id, ...keys] };
}

/** The children of a node. The top level is the projects that have something to show. */
export async function treeLevel(
  sessions: readonly Session[],
  { view, keys }: TreeAddress,
): Promise<TreeLevel> {
  const [root, ...below] = keys;
  if (root === undefined) return { nodes: await projectNodes(sessions, view) };

  const session = sessions.find((each) => each.id === root);
  if (!session) return { nodes: [] };
  const { branches, message } = await TREES[view](session);
  const level = below.reduce(
    (siblings, key) => siblings.find((branch) => branch.key === key)?.children?.() ?? [],
    branches,
  );
  return {
    nodes: uniqueBy(level, ({ key }) => key).map((branch) => toNode(session, branch)),
    message,
  };
}

async function projectNodes(sessions: readonly Session[], view: ViewName): Promise<TreeNode[]> {
  const nodes = await Promise.all(
    sessions.map(async (session) => {
      const { branches, message } = await TREES[view](session);
      if (branches.length === 0) return [];
      const icon = { id: 'root-folder' };
      return {
        key: session.id,
        label: session.name,
        description: message,
        tooltip: message,
        icon,
        hasChildren: true,
      };
    }),
  );
  return nodes.flat();
}

function toNode(session: Session, { children, location, ...node }: Branch): TreeNode {
  return {
    ...node,
    location: location && session.locate(location),
    hasChildren: children !== undefined,
  };
}
