import reportTemplate from '../../../../../data/templates/triage-report.md.njk';
import { template } from '../../../text/template';
import { capitalize, dayOf } from '../../../text/wording';

const render = template(reportTemplate, 'markdown');

/** A new report. It fails its gates until the author adds the issues and the reasons for skips. */
export function newTriageReport(modes: readonly string[], now: number): string {
  const [usedMode = '', ...skippedModes] = modes.map(capitalize);
  return render({ date: dayOf(now), usedMode, skippedModes });
}
