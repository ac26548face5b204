import { MODULE_NAME, symbolId } from '../../../graph/model';
import { escapeMarkdown } from '../../../markdown/plainText';
import { escapeHtml } from '../../../text/html';
import { encodePath } from '../../../text/paths';
import type { Dossier } from '../dossier';
import type { Place } from '../tiers';

/** Makes links of the symbols, files and documents that a dossier names. */
export class LinkMaker {
  readonly #places: ReadonlyMap<string, Place>;
  readonly #root: string;

  /** `toRoot` is the way from the dossier's folder to the project's root. */
  constructor({ places }: Dossier, toRoot: string) {
    this.#places = new Map(places);
    this.#root = `${encodePath(toRoot || '.')}/`;
  }

  /** A symbol goes by its name, since its link says where it is. */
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

  /** HTML in a link to the named thing, if it has a place. */
  anchor(name: string, html: string): string {
    const place = this.#places.get(name);
    return place ? `${this.opening(this.#href(place))}${html}</a>` : html;
  }

  opening(href: string): string {
    const [, path, line] = href.startsWith(this.#root)
      ? (/^(.*)#L(\d+)$/.exec(href.slice(this.#root.length)) ?? [])
      : [];
    const title =
      path === undefined ? '' : ` title="${escapeHtml(decodeURIComponent(path))}:${line}"`;
    return `<a href="${escapeHtml(href)}"${title}>`;
  }

  #href({ path, line }: Place): string {
    return `${this.#root}${encodePath(path)}#L${line}`;
  }
}
