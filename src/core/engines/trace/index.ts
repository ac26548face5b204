export { summarizeRuns } from '../../evidence/results/taggedResults';
export { testName, type Tag } from '../../tests/projectTags';
export { describeCitingTest, describeRequirement, describeTracing, tagTextsFor } from './describe';
export { traceEngine } from './engine';
export { tracingOf, type TracedRequirement, type Tracing } from './tracing';
