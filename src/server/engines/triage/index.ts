import * as operations from '../../../core/service/operations';
import type { ServerEngine } from '../../features/serverEngine';
import { triageHover } from './hover';
import { triageLenses } from './lenses';
import { answerTriageRequests } from './requests';
import { triageTree } from './tree';

export const triage: ServerEngine = {
  hover: triageHover,
  lenses: triageLenses,
  branches: { reviews: triageTree },
  reports: {
    async triage({ project }, path) {
      const result = await operations.reviewDiscoveredTriage(project, path);
      return result?.text() ?? `${path} is no longer a triage report.\n`;
    },
  },
  requests: answerTriageRequests,
};
