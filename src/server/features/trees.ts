import { uniqueBy } from '../../core/collections';
import type { TreeAddress, TreeLevel, TreeNode, ViewName } from '../protocol';
import type { Session } from '../session';
import type { Branch, ViewContent } from './branch';
import type { ServerEngine } from './serverEngine';

/** The children of a node. The top level is the projects that have something to show. */
export async function treeLevel(
  engines: readonly ServerEngine[],
  sessions: readonly Session[],
  { view, keys }: TreeAddress,
): Promise<TreeLevel> {
  const [root, ...below] = keys;
  if (root === undefined) return { nodes: await projectNodes(engines, view, sessions) };

  const session = sessions.find((each) => each.id === root);
  if (!session) return { nodes: [] };
  const { branches, message } = await contentOf(engines, view, session);
  const level = below.reduce(
    (siblings, key) => siblings.find((branch) => branch.key === key)?.children?.() ?? [],
    branches,
  );
  return {
    nodes: uniqueBy(level, ({ key }) => key).map((branch) => toNode(session, branch)),
    message,
  };
}

async function projectNodes(
  engines: readonly ServerEngine[],
  view: ViewName,
  sessions: readonly Session[],
): Promise<TreeNode[]> {
  const nodes = await Promise.all(
    sessions.map(async (session) => {
      const { branches, message } = await contentOf(engines, view, session);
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

async function contentOf(
  engines: readonly ServerEngine[],
  view: ViewName,
  session: Session,
): Promise<ViewContent> {
  const parts = await Promise.all(engines.map(async ({ branches }) => branches?.[view]?.(session)));
  return {
    branches: parts.flatMap((part) => part?.branches ?? []),
    message: parts.find((part) => part?.message !== undefined)?.message,
  };
}

function toNode(session: Session, { children, location, ...node }: Branch): TreeNode {
  return {
    ...node,
    location: location && session.locate(location),
    hasChildren: children !== undefined,
  };
}
