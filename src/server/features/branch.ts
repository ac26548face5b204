import type { Location } from '../../core/text/position';
import type { TreeAddress, TreeNode, ViewName } from '../protocol';
import type { Session } from '../session';

/** A node whose children are made only when the user opens it. */
export interface Branch extends Omit<TreeNode, 'location' | 'hasChildren'> {
  readonly location?: Location;
  readonly children?: () => Branch[];
}

/** What one project shows in a tree view. */
export interface ViewContent {
  readonly branches: Branch[];
  readonly message?: string;
}

/** Undefined for an empty list, so that the node shows no expand arrow. */
export function childrenFrom<Item>(
  items: readonly Item[],
  toBranch: (item: Item, index: number) => Branch,
): Branch['children'] {
  return items.length === 0 ? undefined : () => items.map(toBranch);
}

export function addressOf(view: ViewName, session: Session, ...keys: string[]): TreeAddress {
  return { view, keys: [session.id, ...keys] };
}
