import type { Location } from '../../core/text/position';
import type { TreeNode } from '../protocol';

/** A node whose children are made only when the user opens it. */
export interface Branch extends Omit<TreeNode, 'location' | 'hasChildren'> {
  readonly location?: Location;
  readonly children?: () => Branch[];
}

/** One project's part of a view. */
export interface ProjectTree {
  readonly branches: Branch[];
  readonly message?: string;
}

/** No children at all for an empty list, so that the node shows no twisty. */
export function childrenFrom<Item>(
  items: readonly Item[],
  toBranch: (item: Item, index: number) => Branch,
): Branch['children'] {
  return items.length === 0 ? undefined : () => items.map(toBranch);
}
