import { baselineText } from '../findings/baseline';
import type { CheckOptions } from '../findings/engine';
import type { Finding } from '../findings/finding';
import type { Project } from '../project/project';
import { UserError } from '../project/userError';
import type { Location } from '../text/position';
import { checkProject } from './check';
import { canBeHidden, ruleOf } from './rules';

export interface BaselineOptions extends CheckOptions {
  /** A location as an error message shows it. */
  readonly showLocation: (location: Location) => Location;
}

export interface NewBaseline {
  readonly text: string;
  readonly findingCount: number;
}

/** Throws if a check could not run: once it runs again, all its findings would count as new. */
export async function buildBaseline(
  project: Project,
  { strict, showLocation }: BaselineOptions,
): Promise<NewBaseline> {
  const { findings } = await checkProject(project, { strict, baseline: false });
  const obstacles = findings
    .filter(blocksACheck)
    .map(({ location, message }) => ({ location: showLocation(location), message }));
  if (obstacles.length > 0)
    throw new UserError(
      `No baseline was written, because not every check could be made.\n${UserError.from(obstacles).message}`,
    );
  const recorded = findings.filter(canBeHidden);
  return { text: baselineText(project, recorded), findingCount: recorded.length };
}

/**
 * A mere warning about an input, such as a folder that no check needs, blocks nothing. Nor does one
 * tag whose evidence is gone for good, which is the only system obstacle that has a fix.
 */
function blocksACheck(finding: Finding): boolean {
  const obstacle = canBeHidden(finding) ? undefined : ruleOf(finding)?.obstacle;
  return (
    (obstacle === 'system' && !finding.fix) ||
    (obstacle === 'input' && finding.severity === 'error')
  );
}
