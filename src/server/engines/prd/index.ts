import * as operations from '../../../core/service/operations';
import type { ServerEngine } from '../../features/serverEngine';
import { prdHover } from './hover';
import { prdLenses } from './lenses';
import { answerPrdRequests } from './requests';
import { prdTree } from './tree';

export const prd: ServerEngine = {
  hover: prdHover,
  lenses: prdLenses,
  branches: { reviews: prdTree },
  reports: {
    async scorecard({ project }, path) {
      const result = await operations.scoreDiscoveredPrd(project, path);
      return result?.text() ?? `${path} is no longer a PRD.\n`;
    },
  },
  requests: answerPrdRequests,
};
