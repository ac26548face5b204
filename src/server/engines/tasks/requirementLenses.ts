import type { CodeLens } from 'vscode-languageserver';
import { featuresOf } from '../../../core/engines/tasks';
import {
  describeTracing,
  tagTextsFor,
  tracingOf,
  type TracedRequirement,
  type Tracing,
} from '../../../core/engines/trace';
import { clientCommand } from '../../features/command';
import { withIcon } from '../../features/labels';
import { COPY_A_TAG } from '../../features/plainLens';
import type { Session } from '../../session';
import type { ProjectFile } from '../../workspace';
import { lensAt } from './lenses';
import { tracedLabel } from './requirementLabels';
import { REQUIREMENTS_KEY } from './requirementTree';
import { featureAddress } from './tree';

/** Most requirements are untraced, so only one that has tests gets a lens of its own. */
export async function requirementLenses({ session, file }: ProjectFile): Promise<CodeLens[]> {
  const { project } = session;
  const feature = featuresOf(project).find(({ documents }) => documents.includes(file));
  if (!feature) return [];
  const tracing = await tracingOf(project);
  const requirements = tracing
    .requirementsOf(feature)
    .filter(({ location }) => location.path === file.path);
  if (requirements.length === 0) return [];

  const keys = feature.list?.tasks.length ? [REQUIREMENTS_KEY] : [];
  const address = featureAddress(session, feature, ...keys);
  const tags = requirements.flatMap(({ name, text: purpose }) =>
    tagTextsFor(project, name).map((text) => ({ text, purpose })),
  );
  return [
    lensAt(0, clientCommand(describeTracing(requirements), 'specwarden.reveal', address)),
    lensAt(0, clientCommand(COPY_A_TAG, 'specwarden.copyOneOf', tags)),
    ...requirements
      .filter(({ tags: covering, hollowTags }) => covering.length + hollowTags.length > 0)
      .map((traced) => testsLens(session, tracing, traced)),
  ];
}

function testsLens(session: Session, tracing: Tracing, traced: TracedRequirement): CodeLens {
  const { location, tags, hollowTags } = traced;
  return lensAt(
    location.range.start.line,
    clientCommand(withIcon(tracedLabel(tracing, traced)), 'specwarden.showLocations', {
      from: session.locate(location),
      locations: [...tags, ...hollowTags].map((tag) => session.locate(tag.location)),
    }),
  );
}
