import type { Citation, IdMention, Ref } from './model';

/** The same for a ref and for every citation that spells out its scope. */
export function citationKey({ scope, id }: Citation | Ref): string {
  return scope ? `${scope}/${id}` : id;
}

export function withoutSpan(mention: IdMention): Citation {
  const { format, id, scope, isRequirement, isInformal, specId } = mention;
  return { format, id, scope, isRequirement, specId, ...(isInformal && { isInformal }) };
}
