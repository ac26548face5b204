import type { Report, RuleInfo } from '../../../findings/rule';
import { historyOf } from '../../../history/history';
import { messageOf } from '../../../text/wording';
import type { Subject } from '../weigh/subject';

export const historyUnavailable: RuleInfo = {
  id: 'tasks/history-unavailable',
  severity: 'info',
  summary: 'Ticks were not checked for missing files, because the history cannot be read.',
  advice:
    'Use a full clone, and check that git runs. Without history, a file that was never written looks the same as one that was deleted later.',
  uses: ['history'],
};

/** Asked of one tick only, because a shallow clone must not put a note on each. */
export async function reportMissingHistory({ project, task }: Subject): Promise<Report[]> {
  try {
    await historyOf(project.host);
    return [];
  } catch (error) {
    const message = `The ticks of this project were not checked for missing files: ${messageOf(error).replace(/\.$/, '')}.`;
    return [{ location: task.location, message }];
  }
}
