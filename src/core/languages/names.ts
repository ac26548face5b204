/** How a language describes names and imports to the code graph. */

/**
 * An expression, reduced to what resolves a call: names and steps, from left to right.
 * `store.open(path).read` is `['store', 'open', CALL, 'read']`. The steps are in graph/facts.ts.
 */
export type Chain = readonly string[];

/** Suffix of a chain's first name when it must be a module or type, as in Rust's `config::load`. */
export const PATH = '::';
/** The member name of a constructor that is named after its class, as in Java. */
export const CONSTRUCTOR = '<constructor>';
/** Prefix of a name that only other modules can see, as with a re-export. */
export const EXPORT = 'export ';
/** The name of a wildcard import. */
export const WILDCARD = '*';

export interface Import {
  /** The local name that the import binds. */
  readonly name: string;
  /** As written. If absent, the chain's first name is looked up in the enclosing scopes. */
  readonly module?: string;
  readonly chain: Chain;
}
