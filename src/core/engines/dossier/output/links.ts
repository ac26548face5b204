import { MODULE_NAME, symbolId } from '../../../graph/model';
import { escapeMarkdown } from '../../../markdown/plainText';
import { hrefPrefixOf } from '../../../text/diskLinks';
import { encodePath } from '../../../text/paths';
import type { Dossier } from '../dossier';
import type { Place } from '../tiers';
import type { Namer } from '../wording';

export interface Link {
  readonly href: string;
  readonly title: string;
}

/** Links to the symbols, files and documents that a dossier names. */
export class LinkMaker {
  readonly #places: ReadonlyMap<string, Place>;
  readonly #root: string;

  /** `toRoot` leads from the dossier's folder to the project's root, as `linkBetween` gives it. */
  constructor({ places }: Dossier, toRoot: string) {
    this.#places = new Map(places);
    this.#root = hrefPrefixOf(toRoot);
  }

  /** A symbol's label omits its path, which the link already gives. */
  labelOf(name: string): string {
    const path = this.#places.get(name)?.path;
    if (path === undefined || !name.startsWith(symbolId(path, ''))) return name;
    return name === symbolId(path, MODULE_NAME)
      ? `${path} (top level)`
      : name.slice(path.length + 1);
  }

  /** A row's value as markdown. */
  cell(value: unknown, ownPlace?: Place): string {
    if (value === null) return '—';
    if (typeof value === 'boolean') return value ? 'yes' : 'no';
    const text = Array.isArray(value)
      ? value.join('; ')
      : typeof value === 'string'
        ? value
        : JSON.stringify(value);
    const place = ownPlace ?? this.#places.get(text);
    const label = escapeMarkdown(this.labelOf(text));
    return place ? `[${label}](${this.#href(place)})` : label;
  }

  readonly name: Namer = (name, { path, line } = {}) =>
    this.cell(name, path === undefined || line === undefined ? undefined : { path, line });

  /** Undefined if the name is not that of a symbol, file or document. */
  linkTo(name: string): Link | undefined {
    const place = this.#places.get(name);
    return place && { href: this.#href(place), title: `${place.path}:${place.line}` };
  }

  /** The `path:line` of a link into the project. */
  titleOf(href: string): string | undefined {
    if (!href.startsWith(this.#root)) return undefined;
    const [, path, line] = /^(.*)#L(\d+)$/.exec(href.slice(this.#root.length)) ?? [];
    return path === undefined ? undefined : `${decodeURIComponent(path)}:${line}`;
  }

  #href({ path, line }: Place): string {
    return `${this.#root}${encodePath(path)}#L${line}`;
  }
}
