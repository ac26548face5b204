import type { ServerEngine } from '../../features/serverEngine';
import { plainAdrHover } from './hover';
import { answerAdrRequests } from './requests';
import { plainAdrTree } from './tree';

export const adr: ServerEngine = {
  hover: plainAdrHover,
  branches: { audit: plainAdrTree },
  requests: answerAdrRequests,
};
