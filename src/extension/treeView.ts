import { isDeepStrictEqual } from 'node:util';
import {
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  window,
  type TreeDataProvider,
  type TreeView,
} from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { treeRequest, type TreeLevel, type TreeNode, type ViewName } from '../server/protocol';

export interface TreeElement extends TreeNode {
  readonly keys: readonly string[];
  readonly parent: TreeElement | undefined;
}

const REVEAL_ATTEMPTS = 3;

/** A sidebar view whose nodes the server supplies, one level at a time. */
export class ServerTree implements TreeDataProvider<TreeElement> {
  readonly #changed = new EventEmitter<void>();
  readonly #client: LanguageClient;
  readonly #name: ViewName;
  /** The reveals under way, in order. */
  #revealing: Promise<unknown> = Promise.resolve();
  readonly view: TreeView<TreeElement>;
  readonly onDidChangeTreeData = this.#changed.event;

  constructor(client: LanguageClient, name: ViewName) {
    this.#client = client;
    this.#name = name;
    this.view = window.createTreeView(`specwarden.${name}`, {
      treeDataProvider: this,
      showCollapseAll: true,
    });
  }

  /** Waits for a reveal that is under way, which VS Code would drop without a word. */
  refresh(): void {
    void this.#revealing.then(() => this.#changed.fire());
  }

  async getChildren(parent?: TreeElement): Promise<TreeElement[]> {
    if (parent) return elementsOf(await this.#fetchLevel(parent.keys), parent.keys, parent);

    const projects = await this.#fetchLevel([]);
    // With a single project, skip its node and show its children at the top.
    const keys = projects.nodes.length === 1 ? projects.nodes.map(({ key }) => key) : [];
    const top = keys.length > 0 ? await this.#fetchLevel(keys) : projects;
    this.view.message = top.message;
    return elementsOf(top, keys, undefined);
  }

  getParent({ parent }: TreeElement): TreeElement | undefined {
    return parent;
  }

  getTreeItem({
    keys,
    label,
    description,
    tooltip,
    icon,
    location,
    hasChildren,
    report,
    isPlainAdr,
    textToCopy,
    startsOpen = keys.length === 1,
  }: TreeElement): TreeItem {
    const { Collapsed, Expanded, None } = TreeItemCollapsibleState;
    const item = new TreeItem(label, startsOpen ? Expanded : hasChildren ? Collapsed : None);
    item.id = JSON.stringify(keys);
    item.description = description;
    item.tooltip = tooltip;
    item.iconPath = new ThemeIcon(
      icon.id,
      icon.color === undefined ? undefined : new ThemeColor(icon.color),
    );
    item.contextValue = report?.kind ?? (isPlainAdr ? 'plainAdr' : undefined);
    if (location) {
      const { uri, range } = this.#client.protocol2CodeConverter.asLocation(location);
      item.command = {
        title: 'Open',
        command: 'vscode.open',
        arguments: [uri, { selection: range.with({ end: range.start }), preserveFocus: true }],
      };
    } else if (textToCopy !== undefined) {
      item.command = { title: 'Copy', command: 'specwarden.copyText', arguments: [textToCopy] };
    }
    return item;
  }

  reveal(keys: readonly string[]): Promise<void> {
    const revealed = this.#revealing.then(() => this.#select(keys));
    this.#revealing = revealed.catch(() => undefined);
    return revealed;
  }

  dispose(): void {
    this.view.dispose();
    this.#changed.dispose();
  }

  /** A view that was hidden refreshes itself as it opens, and that too can drop a reveal. */
  async #select(keys: readonly string[]): Promise<void> {
    for (let attempt = 0; attempt < REVEAL_ATTEMPTS; attempt++) {
      const element = await this.#find(keys);
      if (!element) return;
      await this.view.reveal(element, { expand: true, focus: true });
      if (isDeepStrictEqual(this.view.selection[0]?.keys, element.keys)) return;
    }
  }

  async #find(keys: readonly string[]): Promise<TreeElement | undefined> {
    let element: TreeElement | undefined;
    do {
      const children = await this.getChildren(element);
      element = children.find((child) => child.keys.every((key, depth) => key === keys[depth]));
    } while (element && element.keys.length < keys.length);
    return element;
  }

  #fetchLevel(keys: readonly string[]): Promise<TreeLevel> {
    return this.#client.sendRequest(treeRequest, { view: this.#name, keys });
  }
}

function elementsOf(
  { nodes }: TreeLevel,
  keys: readonly string[],
  parent: TreeElement | undefined,
): TreeElement[] {
  return nodes.map((node) => ({ ...node, keys: [...keys, node.key], parent }));
}
