import {
  describeCitingTest,
  describeRequirement,
  summarizeRuns,
  type Tag,
  type TracedRequirement,
  type Tracing,
} from '../../../core/engines/trace';
import { DOUBTFUL, joinFacts, PENDING, RESULT_ICONS, type Label } from '../../features/labels';
import type { Icon } from '../../protocol';

export function tracedLabel(tracing: Tracing, traced: TracedRequirement): Label {
  const text = joinFacts(describeRequirement(tracing, traced));
  return { text, icon: traced.tags.length > 0 ? iconOf(tracing, traced.tags) : PENDING };
}

export function citingTestLabel(tracing: Tracing, tag: Tag): Label {
  const icon = tracing.isHollow(tag) ? DOUBTFUL : iconOf(tracing, [tag]);
  return { text: joinFacts(describeCitingTest(tracing, tag)), icon };
}

/** Green needs a passing run, of a test that was written for today's wording. */
function iconOf({ results, isOutdated }: Tracing, tags: readonly Tag[]): Icon {
  const { state } = summarizeRuns(tags, results);
  if (state !== 'failed' && tags.some(isOutdated)) return DOUBTFUL;
  return state ? RESULT_ICONS[state] : { id: 'beaker' };
}
