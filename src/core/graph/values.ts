import { isCallableKind } from './facts';
import type { ScopeNode } from './units';

/** The ways to resolve a call, each with its confidence. */
export const CONFIDENCE = {
  lexical: 1,
  import: 0.95,
  self: 0.9,
  typed: 0.8,
  'imported-owner': 0.7,
  'name-only': 0.3,
} as const;

export type Resolution = keyof typeof CONFIDENCE;

/** What is statically known about an expression. */
export type Value =
  | {
      readonly is: 'definition' | 'instance' | 'super';
      readonly node: ScopeNode;
      readonly rule: Resolution;
      /** For an object literal: its declared type, which may know more of its members. */
      readonly declared?: Value;
    }
  | { readonly is: 'module'; readonly name: string }
  | { readonly is: 'container'; readonly item: Value }
  /** A name that is imported from outside the project. */
  | { readonly is: 'external'; readonly name: string }
  /** A value returned by external code, or a member that its type does not define. */
  | { readonly is: 'foreign' }
  /** A field that is called, and may hold any function. */
  | { readonly is: 'callback' }
  /** A builtin, or a value of a standard type. Those are not modelled. */
  | { readonly is: 'standard' }
  | { readonly is: 'unknown' };

export const FOREIGN: Value = { is: 'foreign' };
export const CALLBACK: Value = { is: 'callback' };
export const STANDARD: Value = { is: 'standard' };
export const UNKNOWN_VALUE: Value = { is: 'unknown' };

/** Lowers a value's confidence to the rule's: a chain is as reliable as its weakest step. */
export function limitConfidence(rule: Resolution, value: Value): Value {
  if (value.is === 'container') return { ...value, item: limitConfidence(rule, value.item) };
  return 'rule' in value && CONFIDENCE[rule] < CONFIDENCE[value.rule] ? { ...value, rule } : value;
}

export function isFunction(value: Value): boolean {
  return value.is === 'definition' && isCallableKind(value.node.definition?.kind);
}

/** A function or a literal is known better than its declared type says. Otherwise the type rules. */
export function moreExact(actual: Value, declared: Value): Value {
  if (isFunction(actual)) return actual;
  if ('node' in actual && (actual.node.literal ?? actual.node.contents))
    return { ...actual, declared };
  const isResolved = (value: Value): boolean =>
    'node' in value || value.is === 'container' || value.is === 'module';
  return !isResolved(declared) && isResolved(actual) ? actual : declared;
}
